# Words of the questions around a game. Case and punctuation do not matter, and a final * stands for any ending.
# An assignment adds to any list under `words:` in its assignment.yaml.

agree: [y, yes, yeah, yep, sure, ok, okay, start, play, ready, go, да, д, ja, j, oui, o, si, sí, sim]
decline: [n, no, nope, nah, q, quit, exit, stop, done, end, нет, н, выход, nein, non, não]
ask_name: [name, who are you, call you, имя, зовут, nom, nombre de jugador, llamas]
ask_pause: [press, hit enter, hit return, any key, enter to, нажми*, drücke*, appuy*, presiona*]
ask_low: [low, lower, lowest, min, minimum, smallest, start*, begin*, bottom, first number, нижн*, минимальн*, начал*]
ask_high: [high, higher, highest, upper, max, maximum, largest, biggest, large, top, end, ending, limit, up to,
           верхн*, максимальн*, конец]
ask_tries: [how many, number of guesses, number of tries, number of attempts, сколько]
ask_guess: [guess*, number, integer, attempt, try, угада*, отгада*, число, zahl, rate, devine*, adivina*, número]
ask_again: [again, another, replay, restart, more, continue, new game, еще, снова, заново, nochmal, encore, otra]
