# English. shared.yaml says what each list is for.
too_high: [overshot, overshoot*, overestimat*, too much, too many, too great, too hi]
too_low: [undershot, undershoot*, underestimat*, too little, too few, too lo]
higher: [higher, bigger, larger, greater, more, above, up, upward*]
lower: [lower, smaller, less, lesser, fewer, below, down, downward*]
go_up: [increase, raise]
go_down: [decrease, reduce]
high: [high, hight, big, large, over, exceed*]
low: [low, small, under, short]
# "The guessed number" is the guess to some writers and the secret to others.
idiom: [game over, game is over, start over, try over, over again, give up, keep it up, cheer up, used up, warming up,
        heating up, cooling down, down to, up to, once more, one more, "# more", no more, more tr*, more guess*,
        more chance*, more attempt*, more time*, high score, the guessed number, hurry up, time is up, time's up]

beyond: [above, below, over, under, exceed*]
too: [too, to]
not: [not, isnt, dont, isn't, wasn't, don't]
so: [so, that, as, this]
enough: [enough]
than: [than, then]
filler: [a, an, the, is, was, are, were, be, have, has, had, went, it, it's, its, i, i'm, am, of, to, number, num, one,
         value, something, bit, little, lot, much, way, far, even, still, just, slightly, quite, actually, again, next,
         time, maybe, please, now, oh, oops, no, nope, sorry, wrong, incorrect, hint, hmm, your, and, but, so, tad,
         tiny, touch, somewhat, very, really, unfortunately, afraid, well, ok, okay, close, almost, nice, good, or, for,
         with, on, side, some, keep, going, perhaps, about, how, what, nah, sadly, try, more]

guess: [your guess, my guess, the guess, this guess, that guess, guess is, guess was, computer's guess, computers guess,
        your input, input is, your entry, that number, this number]
secret: [secret, the answer, target, hidden, mystery, magic, actual, correct number, correct answer, right number,
         right answer, real number, random number, winning number, thinking of, thought of, looking for,
         number to guess, to guess is, number to be, to be guessed, to find, trying to guess, number you need to guess,
         number you have to guess]
your_number: [your number, your num, your answer, your choice, your value, your pick, yours]
my_number: [my number, mine, my, our, computer's, i picked, i chose, i have chosen, in mind]
you: [you, you're, you've, guessed, entered, typed, that, that's, this]
me: [my pick, my try, my estimate, mine, am i, was i, i am, i was, i'm, i guessed, i went, i go, did i guess, did i aim]
move: [go, aim, should i go]
must: [should be, must be, needs to be, has to be, ought to be, to be a, should've, you need, you should, you must,
       should i guess, should i try, should guess, should try, need to guess, have to guess, must guess, to guess,
       should my guess be, should my next guess be, want my guess]
order: [try, think, look, move, guess, guess a, guess again, guessing, pick, choose, give, come]

correct: [correct, correctly, right, equal, equals, exact, exactly, same, got it, guessed it, found it, spot on,
          that's it, bingo, match, matches, perfect]
wrong: [wrong, incorrect, not correct, not right, not it]
yes: [yeah, yep, "true"]
no: [nope, "false"]
quit: [stop]
pairs: [b s, u d, higher lower, bigger smaller, high low, big small, more less, up down]
typing: [type, enter, press, say, write, input, reply, answer, hit, put]
link: [if, for, when, means, to indicate]
stating: [is, was, am, i'm, guessed, went]
either: [or]

guess_before: [guess, guesses, guess is, guess will be, guessing, is it, it is, it's, is, be, number, about, pick,
               picks, picking, choose, chooses, say, think, with, maybe, perhaps]
guess_count_before: [attempt, try number, round, turn, step, question, score, lives, tries, attempts, left, remaining,
                     of, have, only, in, part, project, problem, exercise, assignment, homework, lab, version, game,
                     level, up to, at most]
guess_count_after: [try, tries, guess, guesses, attempt*, chance*, live*, life, left, more, remaining, turns, rounds,
                    point*, second*, time*, step*, question*, numbers, possib*, candidates, of, out of, st, nd, rd, th]
guess_span: [to, and, through, thru, till]

agree: [sure, okay, play, ready, go]
decline: [nah, done, end]
ask_name: [name, nickname, who are you, call you]
ask_pause: [press, hit enter, hit return, any key, enter to]
ask_low: [low, lower, lowest, minimum, smallest, start*, begin*, bottom, first number]
ask_high: [high, higher, highest, upper, maximum, largest, biggest, large, top, end, ending, limit, up to]
ask_tries: [how many, number of guesses, number of tries, number of attempts]
ask_guess: [guess*, number, integer, attempt, try]
ask_again: [again, another, replay, restart, more, continue, new game]

greeting: [welcome, hello, hi, hey, greetings, let's play, i am thinking, i'm thinking]
won: [you win, you won, you have won, congrat*, you got it, well done]
lost: [you lose, you loose, you lost, you have lost, you've lost, is lost, out of guesses, out of tries,
       out of attempts, out of turns, out of chances, ran out, run out, no more guesses, no more tr*, no more attempts,
       better luck, you failed]
game_over: [game is over, game has ended]
guesses: [guess*, try, tries, tried, attempt*, turn*, times, took, goes, chance*]
left: [left, remain*, to spare]
cardinals: [one/once, two/twice, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen,
            fifteen, sixteen, seventeen, eighteen, nineteen, twenty]
ordinals: [first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth, thirteenth,
           fourteenth, fifteenth, sixteenth, seventeenth, eighteenth, nineteenth, twentieth]

denial: [not, not a, not an, no, "*n't", "*n't a", "*n't an", isnt, isnt a, isnt an, wasnt, doesnt]
common: [between, from, whole, find, will, would, can, do, does, me, we, there, all, each, get, like, want, thanks,
         thank, playing, player, luck, bye, goodbye, invalid, valid, made, make, last, tell, which, whether, at, by,
         here, let, computer, range, away, warm, cold, hot, total, rules, three, great, job, believe, been, after,
         before, they]
