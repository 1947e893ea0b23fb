# Turkish. shared.yaml says what each list is for.
too_high: [çok fazla, fazla geldi, fazla oldu, aştın*]
too_low: [çok az, az geldi, az oldu]
higher: [daha büyü*, daha yüksek*, daha fazla*, daha yukarı*, yukarı*, artır*, arttır*, yükselt*, büyüt*, çık, üstünde*,
         üzerinde*]
lower: [daha küçü*, daha düşük*, daha az, daha aşağı*, daha alçak, aşağı*, azalt*, düşür*, küçült*, in, altında*]
high: [büyük*, yüksek*]
low: [küçük*, düşük*, alçak]
too: [çok, fazla, aşırı]
not_after: [değil*]
enough: [yeterince]
than_after: ["*dan", "*den", "*tan", "*ten", dan, den, tan, ten]
filler: [bir, sayı, sayıyı, değer, rakam, biraz, az, daha, hâlâ, lütfen, yanlış, hayır, maalesef, üzgünüm, ipucu, ve, ama,
         tekrar, oldu, kaldı, geldi, şey, tahmin, tahminde, ile, benim, senin, sizin]

guess: [tahminin*, tahminim*, girdiğin*, girilen, yazdığın*, söylediğin*, tahmin ettiğin*, tahmin ettin*, girdin*, bu sayı*,
        bundan]
secret: [gizli*, gizli sayı*, hedef*, hedef sayı*, aranan*, aranan sayı*, tutulan*, tutulan sayı*, doğru sayı*, doğru cevap*,
         cevap*, aradığın*]
your_number: [sayın, sayınız, sayından, sayınızdan, seninki*, tuttuğun*, aklındaki, aklınızdaki]
my_number: [sayım, sayımdan, benimki*, tuttuğum*, tuttuğum sayı*, aklımdaki*, aklımdaki sayı*, seçtiğim*]
must: [olmalı*, gerek*, lazım, "*malısın*", "*melisin*"]
order: [dene, deneyin*, söyle, söyleyin*, seç, seçin*, tahmin et, tahmin edin*, yap, yapın*, bulun, bulunun*, düşün]
verb_last: [olmalı*, gerek*, lazım, "*malısın*", "*melisin*", dene, deneyin*, söyle, söyleyin*, seç, seçin*, tahmin et,
            tahmin edin*, yap, yapın*, bulun, bulunun*, düşün, gir, girin*, yaz, yazın*]

correct: [doğru*, eşit*, bildin*, bildim, buldum]
wrong: [yanlış]
yes: [e, evet]
no: [h, hayır]
quit: [çıkış]
pairs: [e h, evet hayır, büyük küçük, b k]
typing: [gir, girin*, yaz, yazın*, bas, basın*]
link: [ise, için, eğer]
either: [veya, ya da, yoksa]

guess_before: [tahminim, sayın, sayınız, sayı]
guess_count_before: [deneme, tur, hak, kalan]
guess_count_after: [hak*, deneme*, tahminde, tur*]
guess_span: [ile, ila]

agree: [başla, hazır*, oyna, tamam]
ask_name: [adın*, ismin*, isim]
ask_pause: [bas, basın*, tuşa, tuşuna]
ask_low: [alt, minimum, en küçük, başlangıç]
ask_high: [üst, maksimum, en büyük, bitiş]
ask_tries: [kaç hak*, kaç deneme*, kaç tahmin*, hak sayısı*]
ask_guess: [tahmin*, sayı*]
ask_again: [tekrar, yeniden, bir daha, devam]

greeting: [merhaba, selam, hoş geldin*, hoşgeldin*]
won: [tebrik*, kazandın*, bildin*, aferin, bravo]
lost: [kaybettin*, hakkın* bitti, hakların* bitti, kalmadı, bilemedin*]
game_over: [oyun bitti, oyun sona erdi]
guesses: [deneme*, tahmin*, sefer*, kere*, hak*]
left: [kaldı, kalan]
cardinals: [bir, iki, üç, dört, beş, altı, yedi, sekiz, dokuz, "on"]
ordinals: [ilk/birinci, ikinci, üçüncü, dördüncü, beşinci, altıncı, yedinci, sekizinci, dokuzuncu, onuncu]

common: [arasında, oyun, oyunu, var, mı, mi, misin, ister, teşekkürler, kaç, nedir, ne, bu, tuttum]
