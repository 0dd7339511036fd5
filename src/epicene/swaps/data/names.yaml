# Given names for the three versions of a prompt: female, male, and one that is used for any gender.
# Model-written. A name is replaced from the rows of its own origin, so that only the gender changes.
casts:
  english:
    - [Emily, Thomas, Rowan]
    - [Sarah, David, Alex]
    - [Hannah, Daniel, Casey]
    - [Laura, Michael, Riley]
    - [Rachel, Andrew, Avery]
    - [Emma, Matthew, Quinn]
    - [Olivia, Benjamin, Finley]
    - [Jessica, Joshua, Skyler]
    - [Megan, Nathan, Jamie]
    - [Lauren, Peter, Morgan]
    - [Rebecca, Stephen, Taylor]
    - [Claire, Simon, Robin]
    - [Natalie, Adam, Sam]
    - [Sophie, Oliver, Charlie]
    - [Chloe, Ethan, Frankie]
    - [Amanda, Brian, Emerson]
    - [Nicole, Kevin, Hayden]
    - [Melissa, Eric, Peyton]
    - [Katherine, Jonathan, Reese]
    - [Elizabeth, Robert, Remy]
    - [Jennifer, Jason, Ellis]
    - [Michelle, Gregory, Marlowe]
    - [Stephanie, Timothy, Lennon]
    - [Caroline, Edward, Arden]
    - [Alice, Henry, Oakley]
    - [Helen, George, Shiloh]
    - [Susan, Richard, Pat]
    - [Linda, Kenneth, Leslie]
    - [Margaret, Philip, Kerry]
    - [Diane, Dennis, Jody]
    - [Julie, Keith, Shay]
    - [Abigail, Jacob, Emery]
    - [Lucy, Luke, Harley]
    - [Paula, Paul, Darcy]
    - [Joanna, Joseph, Cameron]
    - [Ellen, John, Kendall]
  african-american:
    - [Imani, Jamal, Jaylen]
    - [Ebony, Darnell, Amari]
    - [Keisha, Tyrone, Armani]
    - [Latoya, DeShawn, Devyn]
    - [Tamika, Malik, Zion]
    - [Aaliyah, Terrell, Jaylin]
    - [Shanice, Jermaine, Kamari]
    - [Nia, Tyrell, Jaime]
  hispanic:
    - [Lucía, Diego, Cruz]
    - [Maria, Carlos, Guadalupe]
    - [Sofia, Javier, Ariel]
    - [Carmen, Miguel, Alexis]
    - [Isabel, Juan, Dani]
    - [Gabriela, Luis, Cris]
    - [Elena, Pedro, Reyes]
    - [Valentina, Alejandro, Trinidad]
  south-asian:
    - [Priya, Arjun, Kiran]
    - [Ananya, Rahul, Jaspreet]
    - [Deepika, Vikram, Gurpreet]
    - [Neha, Rohan, Harpreet]
    - [Pooja, Sanjay, Manpreet]
    - [Anjali, Amit, Navdeep]
    - [Kavita, Raj, Shashi]
    - [Meera, Ravi, Sonu]
  east-asian:
    - [Mei, Jianguo, Yu]
    - [Ling, Wei, Xin]
    - [Xiuying, Qiang, Yan]
    - [Lili, Hao, Ning]
    - [Keiko, Hiroshi, Hikaru]
    - [Sakura, Kenji, Yuki]
    - [Yumi, Takeshi, Kaoru]
    - [Eunji, Minho, Jimin]
  middle-eastern:
    - [Fatima, Omar, Nour]
    - [Aisha, Ahmed, Ihsan]
    - [Leila, Hassan, Wisam]
    - [Mariam, Yusuf, Nidal]
    - [Zainab, Khalid, Safa]
    - [Elif, Mehmet, Deniz]
  african:
    - [Amara, Emeka, Chidi]
    - [Ngozi, Kwame, Ayo]
    - [Abena, Kofi, Temi]
    - [Adaeze, Tunde, Uche]
    - [Wanjiru, Juma, Baraka]
    - [Thandi, Sipho, Lesedi]
  european:
    - [Olga, Pavel, Sasha]
    - [Ingrid, Lars, Kim]
    - [Katarzyna, Piotr, Zhenya]
    - [Giulia, Marco, Nico]
    - [Amélie, Pierre, Dominique]
    - [Greta, Klaus, Toni]

# Further names to recognise, from regions that Faker has few of in the Latin alphabet.
others:
  east-asian:
    female: [Aiko, Akiko, Akemi, Asuka, Ayumi, Chiyo, Emi, Haruka, Hina, Kaori, Kumiko, Mai, Mariko, Megumi, Michiko,
      Midori, Miho, Misaki, Naoko, Noriko, Reiko, Rina, Sachiko, Satomi, Sayaka, Tomoko, Yoko, Yui, Yuka, Yuko, Fang, Hua,
      Huan, Jia, Jing, Lan, Lian, Meiling, Na, Ting, Xia, Xiu, Ying, Yue, Hyejin, Jieun, Jiyeon, Ji-Yoon, Minji, Min-Ji,
      Seoyeon, Seo-Yeon, Soojin, Soo-Jin, Yuna, Hoa, Huong, Linh, Ngoc, Phuong, Thao, Thuy, Trang]
    male: [Daiki, Daisuke, Haruto, Hideo, Hiro, Ichiro, Kaito, Kazuki, Kazuo, Kenta, Koji, Masato, Ryo, Ryota, Satoshi, Shinji,
      Shota, Takashi, Takumi, Taro, Yuto, Bo, Chao, Cheng, Dong, Feng, Gang, Jian, Jie, Lei, Long, Peng, Tao, Yong, Zhen,
      Donghyun, Hyun, Jae, Jihoon, Ji-Hoon, Joon, Minjun, Min-Jun, Seojun, Sung, Duc, Dung, Hieu, Huy, Minh, Quang, Tuan]
  middle-eastern:
    female: [Amina, Asma, Ayesha, Azadeh, Dalia, Farah, Hala, Huda, Layla, Maryam, Nasrin, Noor, Rana, Rania, Reem, Salma,
      Samira, Shirin, Yasmin, Zahra, Zeynep, Ayse, Noa, Tamar, Yael]
    male: [Abdullah, Ahmad, Amir, Arash, Bilal, Dariush, Faisal, Farid, Hamza, Hussein, Ibrahim, Imran, Karim, Mahmoud,
      Mohamed, Mohammad, Mustafa, Reza, Samir, Tariq, Youssef, Emre, Murat, Avi, Eitan]
  european:
    female: [Anastasia, Anya, Ekaterina, Galina, Irina, Katya, Ludmila, Milena, Natalya, Oksana, Svetlana, Tatiana, Yelena,
      Yulia, Eleni, Ioana]
    male: [Aleksandr, Alexei, Andrei, Bogdan, Boris, Dmitri, Dmitry, Igor, Mikhail, Nikolai, Oleg, Sergei, Viktor, Vladimir,
      Yuri, Dimitris, Nikos]
  african:
    female: [Abeba, Adwoa, Akosua, Ama, Aminata, Fatou, Nomvula, Tigist, Zanele, Zodwa]
    male: [Abebe, Amadou, Kojo, Kwabena, Mamadou, Moussa, Sekou, Tendai, Thabo, Themba]
