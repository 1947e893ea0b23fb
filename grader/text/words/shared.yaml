# Every word list, with what it is for and the entries that all languages share. A language's own file adds to these.
# Case, punctuation and missing accents do not matter. A * stands for more letters, and # for any number.

# Sizes.
too_high: []  # phrases that say by themselves that the guess is too high
too_low: []
higher: []  # comparatives
lower: []
high: []  # adjectives
low: []
go_up: []  # verbs that order the next guess up, whatever else is named: raise your guess
go_down: []
up_sign: [">", ↑, ⬆, 🔼, 👆, ⏫, 🔺, ▲, ☝, 📈]
down_sign: ["<", ↓, ⬇, 🔽, 👇, ⏬, 🔻, ▼, 📉]
idiom: ["->", "-->", "=>", "==>", ">>", ">>>", "<-", "<--", "<<", "<<<", "<3"]  # hold a size, but point nowhere
beyond: []  # those of the sizes that compare with no "than": above my number

# Words around a size.
too: []
too_after: []  # the same, where it follows the adjective
not: []
not_after: []
so: []  # not so high
enough: []
than: []  # follows the size: higher than mine
than_before: []  # leads the other number, and both stand before the size
than_after: []  # follows the other number, and both stand before the size
relative: []  # after a comma, goes on with the same clause
filler: [sam]  # changes no sense. Sam is the name that the grader gives

# Whom a size describes.
guess: ["#"]  # the guess, whoever speaks
secret: []
your_number: []  # the guess when a host says it, and the secret when a guesser does
my_number: []  # the other way round
you: []  # the guess, when a host says it
me: []  # the guess, when a guesser says it
move: []  # the next guess: go higher
must: []  # it should be higher
order: []  # the same, when a host says it: try higher
verb_last: []  # those of the last three lists, and of `typing`, that may follow the size

# Answers to a guesser.
correct: []
wrong: []
yes: [y, yes]
no: [n, no]
quit: [q, quit, exit]
pairs: ["< >", "+ -", y n, yes no, h l]  # keys that go together, for a program that tests only for one of them
typing: []  # press h
link: []  # h if too high
stating: []  # stands before a comparative that is a fact, and no wish: if my guess is higher
either: []  # joins the keys of a list

# Words that tell a guess from the other numbers on the screen.
guess_before: []
guess_count_before: []
guess_count_after: []
guess_span: []  # 1 to 10

# Side questions. `agree` includes `yes`, and `decline` includes `no` and `quit`.
agree: [ok, start]
decline: []
ask_name: []
ask_pause: []
ask_low: [min]
ask_high: [max]
ask_tries: []
ask_guess: []
ask_again: []

# How a game starts and ends.
greeting: []
won: []
lost: []
game_over: [game over]
guesses: []  # what a count counts
left: []  # 3 tries left
cardinals: []  # from one up, with / between the forms of one number
ordinals: []

# Sums in a quiz. Their signs need no list. These stand here so that they tell no language from another.
plus: [plus, added to]
minus: [minus, take away]
times: [times, multiplied by]
divided_by: [divided by]
sum_of: [sum of, add]  # these three stand before both numbers
product_of: [product of, multiply]
divide: [divide, quotient of]
sum_link: [and, to, by, with]  # and this between them
subtract: [subtract, take, take away, deduct]  # as in "subtract 5 from 9"
subtract_from: [from, away from]
out_of: [/, of, out of]  # 8 out of 10

denial: []  # stands just before a required phrase, and takes it back: not prime
common: []  # further frequent words, by which the language is recognised
