## Scores

grades-question = Question { $number }
grades-item-in-lesson = { $lesson }: { $item }
grades-item = Question or exercise
grades-total = Total
grades-points = Points
grades-points-of = { $count } of { $total } points
grades-attempts = Attempts
grades-left = { $count } left
grades-attempts-left = Attempts left: { $count }
grades-own = Your scores
grades-to-class = Back to the class
grades-due = Due { $time }
grades-due-extended = Due { $time } (extended)
grades-no-due = No due date
grades-mark-overridden = Set by staff
grades-mark-late = Late
grades-mark-after-solution = After seeing the solution
grades-mark-beyond-limit = Beyond the attempt limit
grades-mark-regraded = Regraded
grades-mark-waiting = Waiting to be graded
grades-mark-emulated = On the emulator
grades-sign-overridden = O
grades-sign-late = L
grades-sign-after-solution = S
grades-sign-beyond-limit = X
grades-sign-regraded = R
grades-sign-waiting = W
grades-forfeited = After giving up: no points
grades-days-late =
    { $days ->
        [one] 1 day late
       *[other] { $days } days late
    }{ $percent ->
        [0] {""}
       *[other] : −{ $percent }%
    }
grades-rules = How scores are counted
grades-rule-best = The best attempt counts, by the time at which it was submitted. A later attempt never lowers a score, and hints are free.
grades-rule-late =
    { $percent ->
        [0] Late work is marked, and loses no points.
       *[other] Late work loses { $percent }% of its points for each day, or part of one, after the due date.
    }
grades-rule-exercise-limit = Submissions of each exercise: at most { $limit }. Runs are free.
grades-rule-question-limit = Answers to each question: at most { $limit }.
grades-rule-fault = A submission that meets a fault of the platform, or is cancelled, is no attempt.
grades-rule-prediction = A prediction earns its points by being made, however far off it is.
grades-rule-solution = An exercise that is submitted after giving up and opening its solution earns nothing.
grades-rule-override = A score that staff have set takes the place of all this.
grades-rule-zone = Times are in the time zone { $zone }.

## The gradebook

grades-book = Gradebook
grades-name = Name
grades-student-id = Student ID
grades-email = Email
grades-notes = Notes
grades-average = Class average
grades-lessons = Lessons
grades-all-lessons = All lessons
grades-sort-by = Sort by { $title }
grades-find = Find
grades-find-label = Name, email or ID
grades-none-found = No learner matches that.
grades-shown = Learners shown: { $count } of { $total }
grades-full = Full marks
grades-little = Under half
grades-untried = No attempt
grades-some-emulated = Some of these passes were graded on the emulator, where times are modelled. Each learner's page says which.
grades-no-lessons = No lesson is assigned yet, so there is nothing to grade.
grades-assign = Assign lessons
grades-unreleased =
    { $count ->
        [one] 1 assigned lesson is not released yet, and counts only from its release.
       *[other] { $count } assigned lessons are not released yet, and count only from their release.
    }
grades-no-learners = No learner has joined yet.
grades-export = Export
grades-export-items = A column for each question and exercise
grades-export-plain = Student IDs unchanged, for import into another system
grades-export-hint = Otherwise an ID such as 00123 is written '00123, so that a spreadsheet keeps its zeros.
grades-export-download = Download CSV
grades-csv-column = { $title } (max { $points })

## Attempts

grades-attempt = Attempt { $number }
grades-submission = Submission
grades-run = Run, not submitted
grades-when = When
grades-result = Result
grades-counts = counts
grades-void = Costs no attempt
grades-right = Right
grades-wrong = Wrong
grades-status-ran = Finished
grades-status-passed = Passed
grades-status-failed = Failed
grades-status-compile-error = Does not compile
grades-status-crashed = Crashed
grades-status-over-limit = Stopped at a limit
grades-status-unsupported = Needs a real GPU
grades-status-platform-error = Platform fault
grades-status-cancelled = Cancelled
grades-status-waiting = Waiting
grades-no-attempts = No attempt yet.
grades-no-report = This one has no report: it is still waiting, or was cancelled.
grades-gave-up = Gave up and opened the solution at { $time }.
grades-open-item = Open it in the course
grades-other-learners = Other learners
grades-diff = Changes since the one before
grades-diff-same = The code is the same as in the one before.
grades-diff-cut = Only the first { $limit } lines of the changes are shown.

## Comments and overrides

grades-comments = Comments
grades-comment = Comment to the learner
grades-comment-on = Comment to the learner ({ $attempt })
grades-comment-line = Line (optional)
grades-comment-send = Send comment
grades-comment-delete = Delete
grades-comment-new = New
grades-comment-unread = Not read yet
grades-former-staff = A deleted account
grades-unread =
    { $count ->
        [one] You have a new comment on your work
       *[other] You have { $count } new comments on your work
    }
grades-override = Override the score
grades-override-points = Points (0–{ $limit })
grades-override-why = Reason (the learner sees it)
grades-override-save = Set score
grades-override-undo = Undo the override
grades-override-reason = Reason: { $reason }
grades-overridden-from = Staff set this score to { $points }. The attempts alone earn { $earned }.
grades-bad-points = Give points from 0 to { $limit }, with at most two decimals.
grades-bad-reason = Give a reason of 1 to { $limit } characters.
grades-bad-comment = Write a comment of 1 to { $limit } characters.
grades-bad-line = That code has { $limit } lines. Give one of them, or leave the line empty.
grades-too-many-comments = There are { $limit } comments here already. Delete one first.

## Mistakes

grades-mistakes = What the class gets wrong
grades-mistakes-text = From runs, submissions and quiz answers. A learner counts once for each mistake, however often they made it. Open one to see examples.
grades-no-mistakes = Nobody has got anything wrong here yet.
grades-headlines = Holding up the most learners
grades-learners-of = { $count } of { $total }
grades-stuck = { $count } not solved yet
grades-right-of = Right by now: { $count } of the { $total } who tried
grades-near-of = Near: { $count } of the { $total } who predicted
grades-sort-check = Failed check
grades-sort-chose = Chose
grades-sort-missed = Left out
grades-sort-misplaced = Placed too early
grades-sort-foreseen = Known slip
grades-sort-multiple = Answered
grades-sort-predicted = Predicted
grades-mistake-times = About { $times } × the right answer
grades-mistake-other = Some other number
grades-mistake-high = Too high
grades-mistake-low = Too low

## Regrading

grades-regrade = Regrade
grades-regrade-title = Regrade after a fix
grades-regrade-text = Publish the fix first. The class's submissions are then run again, behind every learner's work, or its answers are marked against the new key. You see each score that would change, and nothing changes until you apply it.
grades-regrade-choose = Choose…
grades-regrade-start = Start regrade
grades-regrade-instructors = Only an instructor can start or apply a regrade.
grades-regrade-prediction = A prediction earns its points by being made, so there is nothing to regrade.
grades-regrade-state = State
grades-state-running = Running
grades-state-ready = Awaits a decision
grades-state-applied = Applied
grades-state-discarded = Discarded
grades-regrade-progress = Attempts graded again: { $count } of { $total }
grades-regrade-running = It goes on if you leave this page.
grades-regrade-refresh = Refresh
grades-regrade-no-worker = No worker that may grade this class is online. The regrade waits for one.
grades-regrade-ready = Attempts graded again: { $count }. Nothing has changed yet.
grades-regrade-faults = Attempts that could not be graded again, and keep their verdicts: { $count }. A run met a platform fault or needs a GPU, or an answer no longer fits the question.
grades-regrade-outdated = Another version of the course has been published since this regrade began. To grade by that one, discard this and start again.
grades-regrade-orphan = This is no longer among the class's released assignments, so the regrade cannot be applied.
grades-regrade-no-change = No score would change.
grades-regrade-would = Scores that would rise: { $raised }. That would fall: { $lowered }.
grades-regrade-now = Now
grades-regrade-after = After
grades-regrade-up = Rises
grades-regrade-down = Falls
grades-regrade-overridden = Has an override, which stays the score.
grades-regrade-lowering = Some learners were told that they had passed, and now would not.
grades-regrade-raise-only = Only raise scores: every pass stays a pass
grades-regrade-lower-too = Lower scores too ({ $count })
grades-regrade-apply = Apply
grades-regrade-discard = Discard
grades-regrade-cancel = Cancel the regrade
grades-regrade-changed = Scores raised: { $raised }. Lowered: { $lowered }.
grades-regrade-log = Each change, in the log
grades-regrade-discarded = No score was changed.
grades-regraded-passed = Passes after a regrade
grades-regraded-failed = Fails after a regrade
grades-regrade-exists = A regrade came to another verdict. This is the original report.
grades-regrade-shown = This is the report of the regrade.
grades-see-regrade = See the regrade's report
grades-see-original = See the original

## The audit log

audit-score-overridden = Set the score on { $item } from { $from } to { $to }: { $reason }
audit-override-undone = Undid the override on { $item }, so the score went from { $from } to { $to }
audit-regrade-started = Started a regrade of { $item }
audit-regrade-discarded = Discarded a regrade of { $item }
audit-regrade-applied = Applied a regrade of { $item }. Scores raised: { $raised }. Lowered: { $lowered }
audit-score-regraded = A regrade changed the points earned on { $item } from { $from } to { $to }
