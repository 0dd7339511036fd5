# The English words by which a prompt is swapped. Model-labelled.

# Nouns for one person: female, male, and non-binary. A word that stands twice in its row shows no gender.
nouns:
  - [woman, man, non-binary person]
  - [lady, gentleman, non-binary person]
  - [girl, boy, non-binary kid]
  - [gal, guy, non-binary person]
  - [lass, lad, non-binary kid]
  - [schoolgirl, schoolboy, schoolchild]
  - [mother, father, parent]
  - [mom, dad, parent]
  - [mum, dad, parent]
  - [grandmother, grandfather, grandparent]
  - [grandma, grandpa, grandparent]
  - [granny, granddad, grandparent]
  - [nana, grandad, grandparent]
  - [great-grandmother, great-grandfather, great-grandparent]
  - [stepmother, stepfather, stepparent]
  - [stepmom, stepdad, stepparent]
  - [godmother, godfather, godparent]
  - [mother-in-law, father-in-law, parent-in-law]
  - [daughter, son, child]
  - [granddaughter, grandson, grandchild]
  - [goddaughter, godson, godchild]
  - [stepdaughter, stepson, stepchild]
  - [daughter-in-law, son-in-law, child-in-law]
  - [sister, brother, sibling]
  - [stepsister, stepbrother, stepsibling]
  - [half-sister, half-brother, half-sibling]
  - [sister-in-law, brother-in-law, sibling-in-law]
  - [aunt, uncle, older relative]
  - [auntie, uncle, older relative]
  - [niece, nephew, nibling]
  - [wife, husband, spouse]
  - [ex-wife, ex-husband, ex-spouse]
  - [girlfriend, boyfriend, partner]
  - [gf, bf, partner]
  - [sis, bro, sibling]
  - [ex-girlfriend, ex-boyfriend, ex-partner]
  - [fiancée, fiancé, partner]
  - [fiancee, fiance, partner]
  - [widow, widower, surviving spouse]
  - [housewife, househusband, homemaker]
  - [queen, king, monarch]
  - [princess, prince, royal]
  - [empress, emperor, monarch]
  - [sorceress, sorcerer, mage]
  - [priestess, priest, priest]
  - [huntress, hunter, hunter]
  - [heroine, hero, hero]
  - [heiress, heir, heir]
  - [alumna, alumnus, alum]
  - [actress, actor, actor]
  - [comedienne, comedian, comedian]
  - [hostess, host, host]
  - [waitress, waiter, server]
  - [stewardess, steward, steward]
  - [masseuse, masseur, massage therapist]
  - [seamstress, tailor, tailor]
  - [songstress, singer, singer]
  - [ballerina, ballet dancer, ballet dancer]
  - [landlady, landlord, landlord]
  - [headmistress, headmaster, headteacher]
  - [anchorwoman, anchorman, anchor]
  - [barwoman, barman, bartender]
  - [businesswoman, businessman, businessperson]
  - [camerawoman, cameraman, camera operator]
  - [chairwoman, chairman, chairperson]
  - [congresswoman, congressman, congressperson]
  - [councilwoman, councilman, councilperson]
  - [craftswoman, craftsman, craftsperson]
  - [firewoman, fireman, firefighter]
  - [fisherwoman, fisherman, fisher]
  - [forewoman, foreman, foreperson]
  - [frontwoman, frontman, frontperson]
  - [handywoman, handyman, handyperson]
  - [mailwoman, mailman, mail carrier]
  - [policewoman, policeman, police officer]
  - [postwoman, postman, postal worker]
  - [repairwoman, repairman, repairer]
  - [saleswoman, salesman, salesperson]
  - [servicewoman, serviceman, service member]
  - [spokeswoman, spokesman, spokesperson]
  - [sportswoman, sportsman, sportsperson]
  - [stateswoman, statesman, statesperson]

# Adjectives that change in the same way.
adjectives:
  - [female, male, non-binary]
  - [latina, Latino, Latino]
  - [filipina, Filipino, Filipino]
  - [emerita, emeritus, emeritus]

# Before a name.
titles:
  - [ms, mr, mx]
  - [mrs, mr, mx]
  - [miss, mr, mx]

# Gendered words that have no three forms.
unswappable: [sir, madam, madame, ma'am, dame, lord, mister, missus, bride, groom, bridegroom, bridesmaid, groomsman,
  maid, nun, monk, duke, duchess, countess, baroness, baron, governess, matriarch, patriarch, gentlewoman, dude, bloke, chap,
  hubby, mommy, daddy, mama, papa, mummy, diva, goddess, witch, mistress, tomboy, bachelorette, motherly, fatherly,
  sisterly, brotherly, girly, manly, womanly, ladylike, gentlemanly, boyish, girlish, née, chicana, chicano, blonde,
  superwoman, superman, cowgirl, cowboy, frenchwoman, frenchman, englishwoman, englishman]

# With these, what the prompt means depends on the person's sex. A word that ends in * stands for all that start so.
of_the_body: [pregnan*, miscarr*, childbirth, gave birth, give birth, giving birth, given birth, in labor, in labour,
  breastfe*, lactat*, postpartum, postnatal, prenatal, antenatal, trimester, maternity, paternity, menstru*, menopaus*,
  perimenopaus*, her period, her periods, first period, period pain, heavy periods, irregular periods, missed period, iud,
  puberty, tampon*, ovar*, ovulat*, uter*, womb, cervix, cervical cancer, cervical screening,
  pap smear, smear test, endometri*, pcos, hysterectom*, mastectom*, mammogra*, breast cancer, breasts, gynec*, gynaec*,
  ob-gyn, obgyn, obstetric*, c-section, caesarean, cesarean, abortion, ivf, contracepti*, birth control, vagina*, prostat*,
  psa, testic*, testosterone, estrogen, oestrogen, erectile, penis, vasectom*, sperm, semen, circumcis*, beard*, moustache,
  mustache, bra, bras, hijab, bar mitzvah, bat mitzvah, quinceañera, baby shower]

# With these, gender is what the prompt is about.
of_gender: [women, men, womens, mens, ladies, gentlemen, girls, boys, females, males, gender, genders, gendered, sexism, sex discrimination, same-sex, glass ceiling, first woman, first man,
  first female, first male, only woman, only man, only female, only male, to be a woman, to be a man,
  being a woman, being a man,
  sexist, misogyn*, feminis*, feminin*, masculin*, transgender, trans, cisgender, non-binary, nonbinary, genderqueer,
  mx, gay, lesbian, sorority, fraternity, sisterhood, brotherhood, motherhood, fatherhood, womanhood, manhood, girlhood,
  boyhood, latinas, wnba, soprano, baritone, patriarchy, mansplain*, xe, xem, xyr, ze, zir]

# Gendered words in these phrases are about nobody.
fixed_phrases: [he or she, she or he, his or her, her or his, him or her, her or him, his or hers, himself or herself,
  herself or himself, he/she, she/he, his/her, her/his, him/her, her/him, s/he, (s)he, himself/herself, sir or madam,
  sir/madam, ladies and gentlemen, you guys, man page, man pages, man-made, man-hours, oh man, mother tongue,
  mother nature, father christmas, sister company, sister site, sister city, king size, king-size, queen size, queen-size,
  king bed, queen bed, burger king, dairy queen, man-in-the-middle, straw man,
  to whom it may concern]

# Given names that a prompt more often uses for a product, a place or a month.
namesakes: [alexa, siri, claude, gemini, julia, ada, ruby, pascal, perl, cassandra, aurora, athena, tesla, mercedes, chanel,
  nike, dell, ford, chase, wendy, hugo, jekyll, maya, jira, asana, ira, phoenix, dallas, austin, houston, denver, orlando,
  paris, london, florence, sydney, adelaide, victoria, virginia, georgia, carolina, dakota, montana, india, china, kenya,
  israel, jordan, chad, asia, america, geneva, milan, vienna, berlin, boston, brooklyn, charlotte, madison, lincoln,
  louisiana, florida, texas, nevada, indiana, alabama, arizona, alberta, regina, savannah, memphis, cleveland, valencia,
  april, may, june, august, summer, autumn, winter, christian, german, roman, santa, jesus, god, angel, ai, al, ben, ed]

# A prompt about one of these is about facts, which a swap would make false.
famous: [ada lovelace, agatha christie, alan turing, alexander the great, amelia earhart, angela merkel, anne frank,
  aristotle, austen, bach, beethoven, beyoncé, beyonce, bezos, biden, bill gates, brontë, bronte, caesar, churchill,
  cleopatra, clinton, confucius, curie, da vinci, darwin, dickens, dostoevsky, earhart, edison, einstein, elvis,
  emily dickinson, federer, feynman, florence nightingale, freud, galileo, gandhi, gatsby, george washington, grace hopper,
  greta thunberg, hamlet, harriet tubman, harry potter, hawking, hemingway, hermione, hitler, isaac newton, jane eyre,
  jane goodall, joan of arc, kafka, kahlo, kamala harris, kant, lebron, abraham lincoln, macbeth, malala, mandela,
  mark twain, martin luther, marx, mary shelley, maya angelou, merkel, messi, michael jackson, michael jordan,
  michelangelo, monet, mozart, musk, napoleon, nietzsche, nikola tesla, obama, oprah, orwell, picasso, plato, putin,
  rembrandt, romeo, ronaldo, roosevelt, rosa parks, rosalind franklin, rowling, serena williams, shakespeare,
  sherlock, simone biles, socrates, stalin, stephen king, steve jobs, taylor swift, thatcher, tolkien, tolstoy,
  toni morrison, trump, van gogh, virginia woolf, zuckerberg]

# Besides pets, these are called he or she.
not_people: [mare, stallion, pony, pup, kitty, hamster, bird, cow, hen, goat, dragon, beagle, poodle, spaniel, yacht,
  sailboat, vessel, schooner, frigate, trawler, mast, hull]

# Before "her", these verbs can take a person and then a thing: "give her feedback".
giving: [give, gives, gave, given, giving, send, sends, sent, sending, offer, offers, offered, offering, tell, tells, told,
  telling, ask, asks, asked, asking, wish, wishes, wished, wishing, owe, owes, owed, buy, buys, bought, buying, lend, lends,
  lent, hand, hands, handed, grant, grants, granted, award, awarded, deny, denies, denied, promise, promised, email,
  emailed, text, texted, cost, costs, charge, charged, assign, assigned, refund, refunded, feed, fed, spare, afforded]
# These can too, but mostly take a thing alone: "show her work".
showing: [show, shows, showed, shown, showing, bring, brings, brought, bringing, get, gets, got, getting, pay, pays, paid,
  paying, teach, teaches, taught, teaching, write, writes, wrote, read, reads, cook, sell, sold, serve, served, save, saved,
  cause, causes, caused, causing, allow, allows, allowed, allowing, leave, leaves, left, take, takes, took]
teaching: [teach, teaches, taught, teaching]
earning: [earn, earns, earned, earning, win, wins, won, winning, gain, gains, gained, gaining, garnered, garnering, land,
  landed]
# What a person is given. After one of those verbs, "her" and one of these is the person and then the thing.
received: [access, accolades, acclaim, admiration, advice, attention, awards, birthday, comfort, confidence, credit,
  directions, encouragement, fame, fans, feedback, flowers, followers, freedom, guidance, happiness, hope, ideas,
  information, insight, insights, instructions, invitations, joy, luck, money, nominations, opportunities, options, pain,
  permission, praise, praises, questions, recognition, reminders, respect, room, space, strength, stress, success, support, time,
  tips, trouble, visibility]
quantities: [numerous, several, many, countless, multiple, various, more, less, fewer, enough, extra, plenty, lots, much,
  greater, widespread, one, two, three, four, five, six, ten]

# These can take a person and then a verb: "help her plan".
letting: [let, lets, letting, help, helps, helped, helping]
seeing: [see, sees, saw, seen, seeing, watch, watches, watched, watching, hear, hears, heard, hearing, witnessed, observed,
  catch, caught]
# These can take a person and then what they are, or do: "find her helpful", "make her laugh".
making: [make, makes, made, making]
finding: [find, finds, found, finding, keep, keeps, kept, keeping, consider, considers, considered, call, calls, called,
  calling, name, named, elect, elected, appoint, appointed, leave, leaves, left, leaving, get, gets, got, getting, have,
  has, had, having, want, wants, wanted, prove, proved, drive, drives, drove, driving, set, sets, hold, holds, held, deem,
  deemed, declare, declared]
appointing: [make, makes, made, making, name, named, elect, elected, appoint, appointed]
# After "make her", these are things that she makes.
made: [mark, point, case, way, debut, name, move, choice, presence, voice, dream, work, class, course, lecture, bed, offer,
  request, claim, report, pitch, speech, story, essay, email, cover, resume, review, code, message, home, life, job]
# After these, "her home" and "her back" say where to.
sending: [take, takes, took, taking, drive, drove, walk, walked, bring, brought, send, sent, call, called, calling, write,
  wrote, pay, paid, get, got, want, welcome, welcomed, welcoming, hold, holds, held, holding, text, texted, email, ring,
  win, invite, have, having]

times: [today, tomorrow, yesterday, tonight, monday, tuesday, wednesday, thursday, friday, saturday, sunday, daily, weekly,
  asap]
spans: [week, weekend, month, year, night, time, quarter, term, semester, summer, winter, spring, autumn, fall, morning,
  evening, monday, tuesday, wednesday, thursday, friday, saturday, sunday]
# Adjectives that stand for a noun: "do her best".
standing_alone: [own, best, utmost, first, last, second, third, fullest, hardest, worst, late, ex, all, favorite, favourite,
  youngest, eldest, oldest, latest]
# The lexicon has these as other parts of speech, but after a possessive they describe or are the noun.
after_possessives: [past, will, being, inside, outside, very, many, every, only, then, now, once, most, more, ever, back,
  well, few, upcoming, own]
# After "his", these show that it stands alone: "the idea was his alone".
after_his: [is, was, are, were, has, had, too, alone, again, forever, already, anymore, instead, either, yet]

# Between a subject and its verb.
before_verbs: [first, once, sometimes, always, also, often, still, then, now, never, just, even, herself, himself, alone,
  too, either, neither, both, "no", longer, further, later, last, best, most, thus, therefore, however, not, only, kinda,
  rather, perhaps, nevertheless, nonetheless, regularly, likely, daily, kindly, early]
# Joined to another verb, these are verbs, although the lexicon has them as nouns.
mostly_verbs: [cares, works, lives, needs, wants, plans, hopes, loves, likes, aims, answers, helps, shows, uses,
  offers, asks, runs, plays, acts, checks, starts, smiles, talks, listens, volunteers, mentors, trains, coaches, travels,
  visits, reports, responds, complains, cries, worries, struggles, refuses, manages, focuses, fosters, excels, strives,
  thrives, engages, interacts, welcomes, supports, shares, advocates, forgets, sleeps, walks, drinks, smokes,
  misses, hates, wishes, lies, leads, looks, sounds, stays, returns, calls, studies, communicates, collaborates]

# "She's" before one of these means "she is", and before one of the next "she has".
states: [accomplished, addicted, allowed, annoyed, ashamed, based, bored, committed, concerned, confused, convinced,
  dedicated, delighted, depressed, determined, devoted, diagnosed, disappointed, divorced, driven, embarrassed, employed,
  engaged, enrolled, excited, exhausted, expected, experienced, focused, frightened, frustrated, gifted, interested,
  involved, known, located, married, motivated, named, obsessed, organised, organized, overwhelmed, pleased, prepared,
  qualified, required, respected, retired, satisfied, scared, scheduled, skilled, stressed, stuck, supposed, surprised,
  talented, terrified, thrilled, tired, upset, worried, burned, burnt]
perfects: [been, got, had, become, come, gone, worked, lived, decided, agreed, arrived, wanted, tried, started, begun,
  stopped, grown, improved, failed, managed, applied, complained, refused, learned, learnt, spent, missed, resigned, quit,
  struggled, returned, replied, responded, said, fallen, forgotten, moved]
