from epicene.cli import main

main()
