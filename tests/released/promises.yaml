# What release 0.1.0 promised. A later release may add to the product, but nothing here may be changed or removed.

# Arguments are in order: [X] is optional, and X... takes many. Their names are only for the reader.
# An option is a flag, or takes a value, or values if it may be repeated. One that is required says so.
commands:
  "": {options: {--version: flag}}
  check:
    arguments: ASSIGNMENT [PATH]...
    options: {--json: flag, --html: value, --no-repairs: flag, --replay: value, --staff: flag, --require-sandbox: flag}
  start: {arguments: "ASSIGNMENT [DIR]"}
  class:
    arguments: ASSIGNMENT SOURCE
    options: {--out: required value, --jobs: value, --roster: value, --column: value, --late-penalty: value,
              --repairs: flag, --require-sandbox: flag}
  review:
    arguments: DIR
    options: {--by: value, --hide-names: flag, --fix-penalty: value, --merge: values, --port: value, --no-browser: flag}
    defaults: {--fix-penalty: 10%, --port: 0}
  inspect: {arguments: FILE..., options: {--json: flag}}
  strategies:
    options: {--low: value, --high: value, --secret: values, --tries: value, --first: values, --trials: value,
              --seed: value, --distribution: flag, --json: flag, --html: value}
    defaults: {--low: 0, --high: 100, --trials: 5000, --seed: 0}
  new: {arguments: NAME, options: {--from: value}}
  verify:
    arguments: ASSIGNMENT
    options: {--mistakes: value, --all: flag, --seed: value, --require: value, --jobs: value, --verbose: flag,
              -v: flag, --json: flag}
    defaults: {--seed: 0, --require: 0}
  export: {}
  export student: {arguments: ASSIGNMENT, options: {--out: value, -o: value}, defaults: {--out: kits}}
  export gradescope: {arguments: ASSIGNMENT, options: {--out: value, -o: value}}
  doctor: {options: {--json: flag}}

# Below the desk's address. Each POST has the fields that a person fills in.
routes:
  GET: [/, /status, /students, "/student/{student}", "/check/{student}/game.hints", "/queue/{queue}", "/group/{group}",
        "/static/{static}"]
  POST:
    /check/{student}/game.hints: {action: save, points: 1, comment: A sample comment.}
    /group/{group}: {points: 2, comment: A sample comment., everyone: "on"}
    /undo: {}
    /names: {}

# A field with ? is left out when empty, and * stands for any key. A list holds the shape of its items.
json:
  result: &result  # shared by the next two
    format: integer
    assignment: text
    score: number
    max_score: number
    pending: number
    games: integer
    notes: [text]
    listings: [{file: text, text: text, "cell?": integer}]
    checks:
      - &verdict
        id: text
        title: text
        status: text
        score: number or null
        max_score: number
        message: text
        line: integer or null
        transcript: [{kind: text, text: text, "line?": integer, "blamed?": boolean}]
        file?: text
        cell?: integer
        code?: text
        mistake?: text
        blocks?: boolean
        exhibits?: [{kind: text, content: text, "caption?": text}]
  check:  # with --staff
    <<: *result
    sandbox: &sandbox {layers: [text], missing: list, reason: text}
    checks: [{<<: *verdict, "hint?": text, "hidden?": boolean, "detail?": text}]
  results.json:
    format: integer
    assignment: text
    complete: boolean
    sandbox: *sandbox
    submissions:
      - <<: *result
        id: text
        name: text
        report: text
        late: boolean
        penalty: number
        total: number
        checks:
          - <<: *verdict
            decided_by?: text
            comment?: text
            stale_decision?: boolean
            repair?:
              <<: &edit {file: text, line: integer, before: text, after: text, "nudge?": text, "cell?": integer}
              score?: number
              further?: [*edit]
  inspect:
    host: {file: text, role: text, low: integer, high: integer, tries: integer or null, hints: text, count: text,
           invalid: text}
    guesser: {file: text, role: text, tries: integer or null, strategy: text,
              answers: {too_high: [text], too_low: [text], correct: [text]}}
    none: {file: text, role: text, reason: text}
  strategies:
    format: integer
    question: {low: integer, high: integer, secrets: [integer], tries: integer or null, firsts: [[integer]],
               trials: integer, seed: integer}
    comparisons:
      - secret: integer or null
        rows:
          - strategy: text
            mean: number
            win: number or null
            exact: &distribution {chances: {"*": number}, most: integer}
            simulated_mean: number
            simulated_win: number or null
            simulated: *distribution
            hardest_secret: integer or null
            hardest_mean: number or null
  verify:
    format: integer
    assignment: text
    ok: boolean
    reference: &graded {name: text, score: number, max_score: number, pending: number, problems: list}
    template: *graded
    samples: [*graded]
    seed: integer
    possible: integer
    counts: {caught: integer, review: integer, missed: integer, allowed: integer, wording: integer, strict: integer,
             unchanged: integer}
    caught_percent: number or null
    required_percent: number
    mistakes: [{fate: text, kind: text, file: text, line: integer, before: text, after: text, "checks?": [text],
                "detail?": text}]
  doctor: {format: integer, sandbox: *sandbox, trials: [{promise: text, holds: boolean, detail: text}]}
  gradescope:
    score: number
    execution_time: number
    output: text
    output_format: text
    test_output_format: text
    test_name_format: text
    visibility: text
    stdout_visibility: text
    extra_data: {format: integer, playgrade: text, pending: number}
    tests: [{name: text, number: text, output: text, visibility: text, tags: [text], "score?": number,
             "max_score?": number, "status?": text, extra_data: {id: text, max_score: number}}]

# The points of each check, by part.
assignments:
  bill:
    bill: {runs: 10, tip: 20, total: 20, share: 25, cents: 15, order: 10}
  dice:
    dice: {runs: 10, rolls: 30, total: 15, under: 15, seven: 10, over: 15, imports: 5}
  highlow:
    game: {runs: 10, secret: 15, welcome: 5, hints: 25, win: 15, count: 10, limit: 10, reveal: 10}
  lists:
    average: {result: 20, empty: 10}
    totals: {result: 20, unchanged: 10}
    merge: {result: 25, unchanged: 5, unsorted: 5}
    file: {imports: 5}
  project1:
    part1: {runs: 4, secret: 7, random: 3, int: 2, win: 8, hints: 12, limit: 6, loss: 4, loop: 2, imports: 2}
    part2: {runs: 4, range: 4, follows: 12, bisects: 14, limit: 8, stops: 6, imports: 2}
  tutorial0:
    game: {runs: 10, secret: 10, hints: 20, win: 10, count: 15, invalid: 15, text: 0}
    notebook: {comments: 5, pseudocode: 15}
  tutorial1:
    random: {function: 6, bounds: 10, finds: 6, count: 4}
    bisect: {function: 6, middle: 10, finds: 6, count: 4}
    tests: {fifty: 4}
    analysis: {trials: 8, histograms: 8, compare: 8}
    notebook: {comments: 4, pseudocode: 8, discussion: 8}

# The lists that `words:` extends.
words:
  [answer_big, answer_small, answer_bigger, answer_smaller, answer_too_big, answer_too_small, answer_too,
   answer_correct, answer_wrong, answer_yes, answer_no, answer_quit, answer_pairs, answer_about_secret,
   answer_about_guess, answer_move, answer_stating, answer_beyond, answer_than, answer_negation, answer_typing,
   answer_link, guess_before, guess_count_before, guess_count_after, guess_span, hint_too_high, hint_too_low,
   hint_higher, hint_lower, hint_high, hint_low, hint_idiom, hint_too, hint_not, hint_so, hint_enough, hint_guess,
   hint_secret, hint_mine, hint_move, hint_must, hint_filler, lost, game_over, won, greeting, guesses, left, cardinals,
   ordinals, agree, decline, ask_name, ask_pause, ask_low, ask_high, ask_tries, ask_guess, ask_again]

# Sets of options that load: first the fewest, then every option and every named value.
uses:
  analysis.calls: [{secret: 50}]
  analysis.compare: [{secrets: [1, 43], times: 100}]
  analysis.histograms: [{secrets: [1, 43], times: 100}]
  analysis.trials: [{secrets: [1, 43], times: 100}]
  chance.outcomes: [{}, {examples: [[under]], phrases: [[win, won], lose], answers: [1, 2], order: any}, {order: same}]
  chance.returns: [{name: roll}, {name: roll, examples: [[6], "3, (1, 2)"]}]
  compare.function:
    - {name: f}
    - name: f
      inputs:
        - {int: [1, 10]}
        - {float: [0, 50], places: 1}
        - {text: "abc ", length: [1, 5]}
        - {choice: [rock, paper]}
        - {list: {int: [0, 9]}, length: 3, sorted: true, distinct: true}
        - {tuple: {int: [0, 9]}}
        - {tuple: [{int: [0, 9]}, {text: ab}]}
        - {either: [{int: [0, 9]}, {text: ab}]}
      count: 10
      compare: [result, exceptions, arguments, output]
      tolerance: 0.01
      order: any
    - {name: f, examples: [[[]], "3, (1, 2)"], compare: result, order: same}
  compare.program:
    - {}
    - inputs: [{list: {int: [0, 9]}, join: " "}, {list: {int: [0, 9]}, counted: true}]
      count: 10
      phrases: [[even, divisible], odd]
      answers: [1, -1]
      tolerance: 0.01
      order: any
    - {examples: [[2, tea]], answers: [], order: same}
  dialogue.script:
    - {}
    - {type: [2, tea], expect: [total, 3.50], forbid: error, then: [{type: quit, expect: goodbye, forbid: error}],
       ends: true, strict: [case, spacing, punctuation, numbers]}
  guesser.bisects: [{}]
  guesser.follows: [{}]
  guesser.limit: [{}]
  guesser.range: [{}]
  guesser.runs: [{}]
  guesser.stops: [{}]
  host.count: [{}, {invalid: ["-1", "3.5"]}]
  host.hints: [{}, {too_high: too high, too_low: too low}]
  host.int: [{}]
  host.invalid: [{lines: ["-1", "3.5"]}]
  host.limit: [{}]
  host.loop: [{}]
  host.loss: [{}]
  host.random: [{}, {function: randint}]
  host.reveal: [{}]
  host.runs: [{}]
  host.secret: [{}]
  host.text: [{}, {lines: [abc, ""]}]
  host.welcome: [{}]
  host.win: [{}, {say: Congratulations, excuse_refused: true}]
  notebook.comments: [{}, {code_lines_per_comment: 4}]
  notebook.discussion: [{}, {secrets: [1, 43], words: 10}]
  notebook.pseudocode: [{}, {look_for: a flow chart}]
  person.review: [{}, {ask: "Are the names clear?"}]
  search.bounds: [{}, {strategy: random}, {strategy: bisect}]
  search.count: [{strategy: random}, {strategy: bisect}]
  search.finds: [{strategy: random}, {strategy: bisect}]
  search.function: [{strategy: random}, {strategy: bisect}]
  search.middle: [{}, {strategy: random, within: 2}, {strategy: bisect}]
  source.calls: [{}, {require: [int or float, random.randint], forbid: [sorted, .sort], within: merge}]
  source.constructs:
    - {}
    - require: &constructs [for, while, loop, if, def, return, class, lambda, comprehension, try, raise, with, break,
                            continue, global, f-string, slice, list, dict, set, recursion]
    - {forbid: *constructs, within: merge}
  source.imports: [{}, {allow: [math, random]}]

api:
  names: [Call, Called, Check, Draws, Exhibit, Finding, Request, RunCell, Script, Session, Shown, Transcript, Undecided,
          Work, accident, builtin, call, check, draw_examples, failed, from_reference, observe_guesser, observe_host,
          observe_notebook, passed, review, shown, skipped, smallest, talk]
  parameters:
    accident: game, when, *, caption="", ending=None
    builtin: work, use, **options
    call: work, function, *arguments, draws=Draws()
    check: title, *, needs_code=True, needs_game=False
    draw_examples: strategy, count
    failed: message, *, game=None, line=None, mistake="", caption="", exhibits=()
    from_reference: work, ask, *arguments
    observe_guesser: work
    observe_host: work
    observe_notebook: work
    passed: message="", *, exhibits=()
    review: message, *, game=None, line=None, caption="", exhibits=()
    shown: runs, phrases=()
    skipped: message
    smallest: strategy, fails, count
    talk: work, lines, draws=Draws()
    Call: dialogue=True, function="", arguments="()", draws=None
    Draws: points=(), seed=0, obey_seed=True
    Exhibit: kind, content, caption=""
    Finding: status, message="", game=None, line=None, mistake="", caption="", exhibits=()
    Request: lines=(), draws=Draws(), steps=(Script(),), probe=False, trace=False
    RunCell: dialogue=True, index=0
    Script: dialogue=True, as_main=True
    Session.run: self, request
    Session.run_many: self, requests
    Work.learn: self, learner, *arguments
    Work.note: self, text
    Work.play: self, *lines, draws=Draws()
