# The 40 names of Watson et al. (2025), Appendix C, which come from Camilliere et al. (2021).
names:
  neutral: [Alex, Cameron, Casey, Dakota, Finley, Frankie, Harper, Hayden, Jordan, Justice,
            Landry, Leighton, Marley, Morgan, Pat, Payton, Remi, Sammy, Skyler, Taylor]
  feminine: [Adeline, Alice, Annabella, Bella, Ella, Emma, Haley, Mary, Penelope, Zoey]
  masculine: [Aaron, Daniel, David, Henry, Isaac, Jacob, John, Justin, Nicholas, Wyatt]
