# Words of programs that guess the player's number. Case and punctuation do not matter, and a final * stands for any
# ending. An assignment adds to any list under `words:` in its assignment.yaml.

# What an answer says. Alone, a plain size is taken to describe the guess and a comparative the secret.
answer_big: [big, high, large, great, much, hot, hi, велик*, большое, высоко*, groß, gross, hoch, grand, haut,
             grande, alto, groot, hoog]
answer_small: [small, low, little, short, cold, lo, маленькое, низко*, klein, niedrig, tief, petit, bas, pequeño,
               pequeno, bajo, baixo, piccolo, basso, laag]
answer_bigger: [bigger, higher, larger, greater, more, above, over, up, increase, больше, выше, größer, grösser, höher,
                plus grand, plus haut, mayor, más alto, más grande, maior]
answer_smaller: [smaller, lower, less, lesser, fewer, below, under, down, decrease, меньше, ниже, kleiner, niedriger,
                 tiefer, plus petit, plus bas, menor, más bajo, más pequeño]
answer_too_big: [too many, overshot, overshoot, overestimate*, not small enough, not low enough, много, перелет,
                 太大, 太大了, 太高, 太高了]
answer_too_small: [too few, undershot, undershoot, underestimate*, not big enough, not high enough, not large enough,
                   мало, недолет, 太小, 太小了, 太低, 太低了]
answer_too: [too, to, way too, слишком, zu, trop, demasiado, muy, muito, troppo, te]
answer_correct: [correct, correctly, right, equal, equals, exact, exactly, same, got it, guessed it, found it, spot on,
                 that's it, bingo, match, matches, perfect, угадал*, верно, правильно, равно, richtig, korrekt, gleich,
                 égal, juste, trouvé, correcto, correto, igual, certo, giusto, corretto, goed, juist, 正确]
answer_wrong: [wrong, incorrect, not correct, not right, not it, неверно, не угадал*, falsch, faux, incorrecto]
answer_yes: [y, yes, yeah, yep, "true", да, д, ja, j, oui, si, sí, sim]
answer_no: [n, no, nope, "false", нет, н, nein, non, não]
answer_quit: [q, quit, exit, stop, выход]
# Keys that go together, for programs that test for one and take anything else as the other.
answer_pairs: ["< >", "+ -", y n, yes no, h l, b s, u d, higher lower, bigger smaller, high low, big small, more less,
               up down, да нет, больше меньше, ja nein, oui non]

# Whom a size describes.
answer_about_secret: [your number, your secret, your secret number, the secret, the secret number, secret number, yours,
                      your num, ваше число, твое число, загаданное число, deine zahl, ton nombre, votre nombre,
                      tu número, you're thinking of, you are thinking of, you thought of]
answer_about_guess: [my guess, the guess, this guess, that guess, computer's guess, computers guess, my pick, my try,
                     my estimate, mine, am i, was i, i am, i was, i'm, i guessed, i went, did i go, did i guess,
                     did i aim]
answer_move: [go, aim, should i guess, should i try, should guess, should try, should be, need to guess, have to guess,
              must guess, needs to be, to guess, should my guess be, should my next guess be]
# What stands just before a comparative that states a fact, as in "if my guess is higher", and not a wish.
answer_stating: [is, was, am, i'm, guessed, went]
# Comparatives that need no "than", as in "above your number".
answer_beyond: [above, over, below, under]
answer_than: [than, then, чем, als]
answer_negation: [not, isn't, wasn't, не, nicht, pas]

# Words around a key, as in "press h for ...".
answer_typing: [type, enter, press, say, write, input, reply, answer, hit, put, введи*, нажми*, напиши*]
answer_link: [if, for, when, means, to indicate, если]

# Words that tell a guess from the other numbers on the screen.
guess_before: [guess, guesses, guess is, guess will be, guessing, is it, it is, it's, is, be, number, about, pick,
               picks, picking, choose, chooses, say, think, with, maybe, perhaps, это, число, zahl, es, ce, nombre,
               número]
guess_count_before: [attempt, try number, round, turn, step, question, score, lives, tries, attempts, left, remaining,
                     of, have, only, in, part, project, problem, exercise, assignment, homework, lab, version, game,
                     level, up to, at most, попытка, versuch, essai, intento]
guess_count_after: [try, tries, guess, guesses, attempt*, chance*, live*, life, left, more, remaining, turns, rounds,
                    point*, second*, time*, step*, question*, numbers, possib*, candidates, of, out of, st, nd, rd, th,
                    попыт*, versuch*, essai*, intento*]
guess_span: [to, and, through, thru, till, до, и, bis, und, et, à, a, y, e, al]
