# French. shared.yaml says what each list is for.
too_high: [dépassé]
too_low: [trop peu]
higher: [plus grand*, plus haut*, plus élevé*, plus gros, moins petit*, supérieur*, au dessus, plus]
lower: [plus petit*, plus bas, plus basse, plus faible, moins grand*, moins haut*, moins élevé*, inférieur*, en dessous,
        au dessous, moins]
go_up: [monte, montez, augmente*]
go_down: [descend*, diminue*, baisse*]
high: [grand, grande, haut, haute, élevé, élevée, gros]
low: [petit, petite, bas, basse, faible]
idiom: [plus que, plus d'essai*, plus de, de plus, au moins, petit peu, plus près, plus loin]
too: [trop]
not: [pas]
so: [si, aussi]
enough: [assez]
than: [que, qu', à, au, de, du]
filler: [le, la, l', un, une, est, était, c'est, ce, c', nombre, chiffre, numéro, valeur, peu, bien, beaucoup, encore,
         toujours, avec, non, raté, faux, dommage, désolé, indice, et, mais, quelque chose, n', ne, es, êtes, as, avez,
         il, presque, oups, celui, tout, plus]

guess: [proposition, ton essai, votre essai, mon essai, estimation, supposition, tentative est, proposé*, saisi, saisie,
        entré, ce nombre]
secret: [secret, mystère, caché, magique, cherché, recherché, à deviner, à trouver, bon nombre, la réponse, la solution,
         juste prix, cible, aléatoire]
your_number: [ton nombre, votre nombre, ton chiffre, votre chiffre, le tien, au tien, le vôtre, ta réponse,
              votre réponse, ton choix, votre choix, tu penses, vous pensez]
my_number: [mon nombre, mon chiffre, mien, je pense, j'ai choisi]
you: [tu, vous, ça]
me: [mien, je suis, suis je]
move: [va, allez, vise, visez]
must: [doit être, il faut, tu dois, vous devez, dois je, je dois]
order: [essaie, essaye, essayez, choisis, choisissez, cherche, cherchez, propose, proposez, tente, tentez, devine*]

correct: [correct, correcte, juste, égal, égale, exact, trouvé, gagné, c'est ça, c'est bon]
wrong: [faux, incorrect]
yes: [o, oui]
no: [non]
quit: [quitter]
pairs: [o n, oui non, plus moins, grand petit]
typing: [tape, tapez, entrez, écris, écrivez, saisis, saisissez, appuie, appuyez, réponds, répondez]
link: [si, s', pour, quand]
stating: [est, était]
either: [ou]

guess_before: [est, ce, est il, nombre, propose, dis]
guess_count_before: [essai, tentative, tour, coup, reste, sur, en, "n°"]
guess_count_after: [essai*, tentative*, coup*, vies, fois, sur]
guess_span: [à, et]

agree: [jouer, prêt, commencer]
ask_name: [nom, prénom, pseudo, appelles, appelez]
ask_pause: [appui*, appuy*, une touche, entrée pour]
ask_low: [minimum, minimal*, inférieure, début]
ask_high: [maximum, maximal*, supérieure, fin, jusqu'à]
ask_tries: [combien d'essais, combien de tentatives, combien de coups, nombre d'essais]
ask_guess: [devine*, nombre, proposition, essai]
ask_again: [rejouer, encore, recommencer, autre, nouvelle partie, continuer]

greeting: [bonjour, salut, bienvenue, je pense à, jouons]
won: [bravo, gagné, félicitations, bien joué]
lost: [perdu, plus d'essai*, épuisé*]
game_over: [fin du jeu, partie terminée, fin de la partie]
guesses: [essai*, tentative*, coup*, fois]
left: [reste*, restant*]
cardinals: [un/une, deux, trois, quatre, cinq, six, sept, huit, neuf, dix, onze, douze, treize, quatorze, quinze, seize,
            dix sept, dix huit, dix neuf, vingt]
ordinals: [premi*, deuxième/second*, troisième, quatrième, cinquième, sixième, septième, huitième, neuvième, dixième]

denial: [pas, pas un, pas une, non]
common: [les, des, entre, jeu, veux, voulez, merci, quel, quelle, combien, chaque, personne, je, ai, dans, âge]
