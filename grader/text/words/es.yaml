# Spanish. shared.yaml says what each list is for.
too_high: [te pasaste, se pasa, te pasas, te has pasado, se pasó, se ha pasado, me pasé, me he pasado]
too_low: [te quedaste cort*, te has quedado cort*, se quedó cort*, me quedé cort*, me he quedado cort*, muy poco,
          no llega*, demasiado poco]
higher: [mayor, más alt*, más grande*, más elevad*, más arriba, superior, arriba, encima, más]
lower: [menor, más baj*, más pequeñ*, más chic*, más abajo, inferior, baja, abajo, debajo, menos]
go_up: [sube, súbele, suba, subir, aumenta, aumente, aumentar]
go_down: [bájale, baje, bajar, disminuye, disminuya, reduce]
high: [alto, alta, grande, elevado]
low: [bajo, pequeño, pequeña, chico, chica, corto]
idiom: [una vez más, "# más", intento más, intentos más, más intentos, más oportunidades, más suerte, no más,
        por lo menos, al menos, más cerca, más lejos]
too: [demasiado, muy]
not: ["no"]
so: [tan]
enough: [suficientemente, bastante]
than: [que, a, al, de, del]
filler: [el, la, lo, un, una, uno, es, era, fue, está, estás, ha, has, sido, número, valor, cifra, poco, poquito, algo,
         mucho, aún, todavía, con, por, otro, nuevo, vez, otra, favor, pista, incorrecto, error, lo siento, y, pero,
         hacia, en, te, se, sigue, siendo, casi, ups, vaya, más]

guess: [tu intento, su intento, mi intento, tu suposición, mi suposición, tu conjetura, mi conjetura, tu estimación,
        mi estimación, tu apuesta, mi propuesta, ingresad*, introducid*, digitad*, ingresaste, introdujiste, escribiste,
        ingresó, dijiste, pusiste, ese número, este número]
secret: [secreto, oculto, misterioso, mágico, buscado, pensado, objetivo, a adivinar, por adivinar, número correcto,
         respuesta correcta, aleatorio, generado, ganador, buscas, que debes adivinar, que tienes que adivinar,
         pensando]
your_number: [tu número, su número, el tuyo, al tuyo, el suyo, tu respuesta, tu elección, pensaste, elegiste]
my_number: [mi número, mío, pensé, elegí, he elegido]
you: [ese, eso, este, estás, vas]
me: [mío, estoy]
move: [ve, apunta]
must: [debe ser, debes, debe, tiene que ser, tienes que, necesitas, debería*, debo]
order: [prueba, pruebe, intenta, intente, inténtalo, intentá, probá, elige, elija, busca, piensa, adivina, dame, di]

correct: [correcto, correcta, igual, acerté, acertaste, acertado, adiviné, adivinaste, exacto]
wrong: [incorrecto, equivocado]
yes: [s, sí]
quit: [salir]
pairs: [s n, si no, mayor menor, alto bajo]
typing: [escrib*, ingresa, ingrese, introduce, introduzca, pulsa, pulse, presiona, presione, responde, digita, digite]
link: [si, para, cuando]
stating: [es, fue]
either: [o, u]

guess_before: [es, es el, número, será, será el, digo, creo que es]
guess_count_before: [intento, intento número, ronda, turno, quedan, queda, de, en, tengo]
guess_count_after: [intento*, vidas, oportunidad*, veces, de]
guess_span: [a, al, y, y el, hasta]

agree: [jugar, listo, vale, empezar]
ask_name: [nombre, llamas, llama, apodo]
ask_pause: [presion*, puls*, cualquier tecla, enter para]
ask_low: [mínimo, inferior, desde, inicial, menor]
ask_high: [máximo, superior, hasta, final, mayor]
ask_tries: [cuántos intentos, cuántas, número de intentos, cantidad de intentos]
ask_guess: [adivin*, número, intento]
ask_again: [otra, de nuevo, nuevamente, volver a, continuar, seguir]

greeting: [hola, bienvenid*, estoy pensando, juguemos]
won: [ganaste, has ganado, ganó, felicidades, felicitaciones, enhorabuena, acertaste, has acertado, lo adivinaste]
lost: [perdiste, has perdido, perdió, se acabaron, se te acabaron, sin intentos, agotado*, agotaste, agotaron]
game_over: [fin del juego, juego terminado]
guesses: [intento*, veces, turno*, oportunidad*]
left: [queda*, restante*]
cardinals: [uno/un/una, dos, tres, cuatro, cinco, seis, siete, ocho, nueve, diez, once, doce, trece, catorce, quince,
            dieciséis, diecisiete, dieciocho, diecinueve, veinte]
ordinals: [primer*, segund*, tercer*, cuart*, quint*, sext*, séptim*, octav*, noven*, décim*]

denial: ["no", no es, no es un, no es una, no está]
common: [los, las, entre, juego, tienes, tiene, quieres, gracias, cuál, qué, cuánto, cuenta, cada, persona, mi, tu,
         edad]
