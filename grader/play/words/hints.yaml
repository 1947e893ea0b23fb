# Words of a host's replies. In these lists # stands for any number.

# Phrases that settle a hint by themselves. To teach the grader a wording, add it to one of these two.
hint_too_high: [overshot, overshoot*, too much, многовато, перелет, перебор]
hint_too_low: [undershot, undershoot*, too little, too few, маловато, недолет, недобор]

# Comparatives, and the plain adjectives.
hint_higher: [higher, bigger, larger, greater, more, above, up, upward*, increase, raise, ">", "↑", "⬆", "🔼", "👆",
              больше, большее, побольше, выше, größer, höher, plus grand*, plus haut, c'est plus,
              mayor, más alto, más grande, maior]
hint_lower: [lower, smaller, less, lesser, fewer, below, down, downward*, decrease, reduce, "<", "↓", "⬇", "🔽", "👇",
             меньше, меньшее, поменьше, ниже, kleiner, niedriger, plus petit*, plus bas, c'est moins,
             menor, más bajo, más pequeño]
hint_high: [high, hight, big, large, great number, over, exceed*, много, большое, велико, высоко, groß, hoch, trop grand*,
            trop haut, muy alto, demasiado alto, muito alto]
hint_low: [low, small, under, short, мало, маленькое, низко, klein, niedrig, trop petit*, trop bas, muy bajo,
           demasiado bajo, muito baixo]
# Set phrases that point nowhere. "The guessed number" is the guess to some writers and the secret to others.
hint_idiom: [game over, game is over, start over, try over, over again, give up, keep it up, cheer up, used up, warming up,
             heating up, cooling down, down to, up to, once more, one more, "# more", no more, more tr*, more guess*,
             more chance*, more attempt*, more time*, high score, the guessed number,
             "->", "-->", "=>", ">>", ">>>", "<-", "<<"]

hint_too: [too, to, слишком, zu]
hint_not: [not, isn't, wasn't, don't, не, nicht]
hint_so: [so, that, as, this, так*]
hint_enough: [enough, genug]

# Who or what a comparative is about.
hint_guess: [your guess, your number, your answer, your input, your choice, your value, your pick, your entry, yours,
             you, you're, guess is, guess was, the guess, this guess, guessed, entered, typed, input is, that, that's,
             that number, this, this number, "#", ваш*, тво*, указан*, вы ввели, ты ввел*, введенн*, deine zahl,
             votre nombre, ton nombre, tu número]
hint_secret: [my, mine, our, secret, the number, the answer, target, hidden, mystery, magic, actual, correct number,
              correct answer, right number, real number, random number, computer's, thinking of, thought of, i picked,
              i chose, looking for, need to guess, have to guess, trying to guess, number to guess, to guess is,
              to be guessed, to find, загадан*, загадал*, наше, мое, моего, искомо*,
              задуман*, секретн*, правильн*, чем нужно, чем надо, than needed, than it,
              meine zahl, gesuchte*, mon nombre, mi número]
hint_mine: [my, mine]
hint_move: [go, try, aim, think, look, move, guess, guess a, guess again, guessing, pick, choose, enter, type, give,
            попробуй*, бери*, введи, введите]
hint_must: [should be, must be, needs to be, has to be, you need a, you should, you must, you need to go, to be a, ought to be,
            should've, нужно, надо, должн*]
# Words that may stand before a hint without changing its sense.
hint_filler: [a, an, the, is, was, are, were, be, have, has, had, went, it, it's, its, i, i'm, am, of, to, number, one, value,
              something, bit, little, lot, much, way, far, even, still, just, slightly, quite, actually, again, next, time,
              maybe, please, now, oh, oops, no, nope, sorry, wrong, incorrect, hint, hmm, sam, your, число, числа, быть, ответ,
              вами, нет, die, zahl, ist, le, nombre, est, el, número, es]

# How a game ends.
lost: [you lose, you loose, you lost, you have lost, you've lost, is lost, out of guesses, out of tries, out of attempts,
       out of turns, out of chances, ran out, run out, no more guesses, no more tr*, no more attempts, better luck, you failed, проигр*]
game_over: [game over, game is over, game has ended, игра окончена]
won: [you win, you won, you have won, congrat*, you got it, well done, поздравля*]
greeting: [welcome, hello, hi, hey, greetings, let's play, i am thinking, i'm thinking, привет*, добро пожаловать]
guesses: [guess*, try, tries, tried, attempt*, turn*, times, took, goes, chance*, попыт*, versuch*, essai*, intento*]
left: [left, remain*, to spare, остал*]
# The numbers from one up, as a win may spell them out.
cardinals: [one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen,
            sixteen, seventeen, eighteen, nineteen, twenty]
ordinals: [first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth, thirteenth,
           fourteenth, fifteenth, sixteenth, seventeenth, eighteenth, nineteenth, twentieth]
