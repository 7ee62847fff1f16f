# The tutor.

## How questions are read. Nothing here is shown, and every language's lists apply to every question.

# Grammar and politeness, which say nothing of a question's subject. No apostrophes.
tutor-function-words =
    a about actually again all also am an and any anybody anyone anything are arent as at be because been being
    both but by can cannot cant could couldnt did didnt do does doesnt doing dont each either even ever explain for from
    get gets getting got had has have having he hello help her here hey hi him his how hows i id if ill im in into is
    isnt it its ive just kind know let lets like may maybe me mean means might mine much must my need no nor not now of ok
    okay on or our please pls really said say says seem seems shall she should shouldnt so some somebody someone
    something still such tell than thank thanks that thats the their them then there theres these they thing things
    think this those though to too u understand us very want was wasnt we were what whats when where wheres whether
    which while who why will with wont would wouldnt yes yet you your
    almost already always anyway basically come comes exactly go goes going gone happen happened happening happens instead
    lot lots made make makes making mostly need needed needs pretty quite rather simply somehow stuff supposed sure
    tried try trying use used uses using wanted way whatever wonder wondering

# Phrases that show what is asked for, in lower case and with no apostrophes. The longest is taken first.
tutor-cue-hint = hint, hints, clue, clues, nudge, a tip
tutor-cue-solution = solution, answer, answers, solve, write the code, write it, do it for me, the fix
tutor-cue-stuck = stuck, help, lost, no idea, no clue, start, begin, what should i do, what do i do, what now, give up
tutor-cue-faults =
    wrong, fail, fails, failed, failing, error, errors, bug, bugs, crash, crashes, crashed, broken, mistake, problem, incorrect
    work, working, pass, passing, compile, compiling, fix, debug, finding, findings, my run, last run, this run, my code, review
tutor-cue-time = slow, slower, fast, faster, quicker, speed up, speed, time go, time went, so long, too long, my timeline, optimise, optimize, performance
tutor-cue-why = why, explain, understand, dont get, mean, means, how come, how so, confused, huh
tutor-cue-more = more, go on, continue, elaborate, detail, details, example, how
tutor-cue-next = another, next, else, other, one more
tutor-cue-recap = sum up, summary, summarise, summarize, recap, key points, main points
# The question is about the learner's own program.
tutor-cue-own = my, mine, this, here
# Words that name no subject beside one of the above.
tutor-cue-filler = give, show, see, look, code, program, exercise, task, lesson, full, whole, correct, right, one, take, takes, taking, comment, bit, little, run

## What a model is told, and what is looked up for each part of a run's time.

tutor-answer-in = Answer in English.
tutor-reading-upload = upload copy slow transfer-bound
tutor-reading-download = download copy slow transfer-bound
tutor-reading-kernels = what limits a kernel: memory-bound or compute-bound
tutor-reading-other-copies = copy from device to device
tutor-reading-allocation = allocate before the loop
tutor-reading-idle = the host waits and the GPU is idle

## The panel

tutor-title = Tutor
tutor-open = Ask the tutor
tutor-ask-about = Ask the tutor about this
tutor-intro-lesson = Ask about this lesson in your own words, or about an example that you have just run.
tutor-intro-exercise = I can see your code and your last run. Ask what went wrong, where the time went, or for a hint.
tutor-kept = This conversation is kept until you clear it. Your instructors cannot read it, but a hint counts as opened.
tutor-privacy-none = No AI model is used, and nothing leaves this site.
tutor-privacy-guest = No AI model is used for guests. Sign in for a model’s answers.
tutor-privacy-model = Your question, code and last run go to the AI model { $model }, { $host ->
    [here] on this server.
   *[other] at { $host }.
}
tutor-conversation = Conversation
tutor-suggestions = Suggested questions
tutor-your-question = Your question
tutor-you = You asked:
tutor-comment-on-runs = Comment on every run
tutor-clear = Clear conversation
tutor-script-send = Ask
tutor-script-stop = Stop
tutor-script-close = Close the tutor
tutor-script-thinking = Working on it…
tutor-script-writing = An AI model is writing. It can be wrong.
tutor-script-stopped = Stopped.
tutor-script-lost = The connection was lost before the answer was complete. Your question is still here.
tutor-script-left = Answers left today: { $count }.
tutor-script-cleared = The conversation is cleared.
tutor-script-clear-sure = Clear it for good?
tutor-script-commented = The tutor has commented on your run.
tutor-script-about = Explain this finding: { $title }

## Suggested questions

tutor-ask-hint = Give me a hint
tutor-ask-another-hint = Another hint
tutor-ask-faults = What is wrong with my run?
tutor-ask-run = Comment on this run
tutor-ask-time = Where did the time go?
tutor-ask-why = Why?
tutor-ask-more = Tell me more
tutor-ask-next-finding = The next finding
tutor-ask-recap = Sum up this lesson

## Refusals

api-tutor-off = Your instructor has turned the tutor off for this course.
tutor-bad-question = A question needs from 1 to { $limit } characters.
tutor-other-run = That run belongs to another exercise.
tutor-no-such-finding = The run has no finding with that number. They count from 0.

## What kind of answer it is

tutor-by-course = Put together from the course and your runs, with no AI model.
tutor-by-model = Written by the AI model { $model }. It can be wrong: check it against the lesson.
tutor-sources = Read more
tutor-cut = The answer was cut off at its length limit.
tutor-stopped = You stopped this answer.
tutor-fallback-sign-in = The AI model answers only those who are signed in, so this answer is from the course.
tutor-fallback-allowance = You have had today’s answers from the AI model, so this one is from the course. There are more after midnight UTC.
tutor-fallback-site-allowance = This site has had today’s answers from the AI model, so this one is from the course. There are more after midnight UTC.
tutor-fallback-busy = The AI model is busy, so this answer is from the course. It does not count against your allowance.
tutor-fallback-timed-out = The AI model took too long, so this answer is from the course. It does not count against your allowance.
tutor-fallback-declined = The AI model declined to answer, so this answer is from the course. It does not count against your allowance.
tutor-fallback-failed = The AI model failed, so this answer is from the course. It does not count against your allowance.

## Passages

tutor-pleasantry = Name a term, a call or a symptom, and I will find what the course says about it. After a run, I can also go through its findings and its time.
tutor-uncovered = As far as I can find, “{ $course }” does not cover this. If you think that it should, try the name of the call or the words of the error.
tutor-doubtful = I am not sure that the course covers this. Here is the nearest passage.
tutor-no-more = That is all that I can find on this. Try asking about one word that is unclear.
tutor-name-the-part = Which part is unclear? Name it, and I will find its step.
tutor-also-in-course = On your question, the course says:

## Hints

tutor-hint = Hint { $number } of { $all }: { $title }
tutor-hints-elsewhere = Hints belong to exercises: open one, and ask me there. Here, name what is unclear and I will find its step.
tutor-no-more-hints = { $count ->
    [0] This exercise has no hints.
   *[other] You have had all of this exercise’s hints.
}
tutor-hint-first = I do not give solutions. Try this hint first.
tutor-no-quiz-answers = I do not give answers to quizzes or exercises. Tell me what the question is about, and I will find the step that explains it.
tutor-solution-on-page = The worked solution is open to you, on the exercise’s page below the result.
tutor-solution-by-giving-up = I do not give solutions, and there are no more hints. If you are sure, you can give up on the exercise’s page to see the worked solution.
tutor-solution-hidden = I do not give solutions, and your class keeps this one hidden for now.

## The last run

tutor-no-run = I have no run of yours to look at here. Run your code, even unfinished, and ask again.
tutor-run-of = This is about your last run of “{ $title }”.
tutor-code-changed = You have edited the code since this run, so run it again to see what still holds.
tutor-status-ran = Your program ran to its end.
tutor-status-passed = This run passes every check.
tutor-status-failed = This run does not pass yet.
tutor-status-compile-error = This does not compile. Start with the first message, as later ones are often its echoes.
tutor-status-crashed = This run crashed.
tutor-status-over-limit = This run was stopped at a limit.
tutor-status-unsupported = This needs a real GPU, which is no mistake of yours.
tutor-status-platform-error = This run failed on our side, so it says nothing about your code.
tutor-mended = Progress: “{ $title }” from the run before is gone.
tutor-failed-check = The check “{ $title }” fails. { $message }
tutor-inspection-pending = The run is still being inspected, so more findings may follow.
tutor-submit-it = Submit it to record it as solved.
tutor-line = Line { $line }
tutor-no-such-line = The code of your last run has no line { $line }.
tutor-line-is-clear = No finding of your last run names line { $line }.
tutor-no-more-findings = That was this run’s last finding.
tutor-in-your-run = This came up in your last run:

## Its time

tutor-part-source = { $source ->
    [measured] measured
   *[modelled] modelled
}
tutor-no-timeline = This run did no work on the GPU, so it has no timeline to read.
tutor-time-total = It took { $total } ({ tutor-part-source }). The largest part, { $share }, is { $activity ->
    [upload] uploading
    [download] downloading
    [kernels] kernels
    [other-copies] memsets and copies that do not cross the bus
    [allocation] allocating and freeing
   *[idle] time in which the GPU waits for the host
}.
tutor-time-copies = That is { $bytes } in { $count ->
    [one] one copy
   *[other] { $count } copies
}.
tutor-time-limit = It reaches { $share } of { $bound ->
    [link] what the bus can carry
    [device-memory] what device memory can deliver
   *[arithmetic] the GPU’s peak arithmetic
}.
tutor-time-busiest = Line { $line } keeps the GPU busy longest, for { $time }.
tutor-time-overlap = Some of the work overlaps.
tutor-time-no-overlap = It uses streams, but nothing overlaps.
tutor-time-what-if = Replayed with “{ $changes }”, the modelled time falls from { $before } to { $after }.
tutor-time-of-line = It starts { $count ->
    [one] one operation
   *[other] { $count } operations
} on the GPU, taking { $time } ({ tutor-part-source }).
tutor-time-changed = Since the run before, the time has gone from { $before } to { $after } ({ tutor-part-source }).
tutor-right-before-fast = The run also has an error. Mend that before you work on its time.
