## The frame

site-skip = Skip to content
site-nav = Site
site-nav-courses = Courses
site-nav-playground = Playground
site-nav-lab = Labs
site-language = Language
site-language-name = English
site-theme = Theme
site-theme-system = Same as the system
site-theme-light = Light
site-theme-dark = Dark
site-footer = CUDA Academy is open source, under the MIT or Apache 2.0 licence.
site-trademark = CUDA is a trademark of NVIDIA, which is not affiliated with this site.
site-minutes = { $minutes } min
site-hours = { $hours } h
site-hours-minutes = { $hours } h { $minutes } min
site-about = About { $time }
site-share = { $count } of { $total }
site-next = Next
site-previous = Previous
site-done = Done
site-untranslated = This page has not been translated into English yet, so it is shown in its original language.
site-untranslated-short = Not translated yet
site-guest-note = As a guest, your progress is tied to this browser.
site-guest-sign-up = Sign up to keep it on any device.

## The home page

site-home-title = Learn CUDA by measuring it
site-home-heading = See where your GPU program spends its time.
site-home-lead = Short lessons in which you write real CUDA, host code and all. Every copy and kernel is recorded and drawn, and you are graded on what your program did.
site-home-start = Start the first lesson
site-home-playground = Open the playground
site-home-needs = You need some C. You need no GPU of your own, and nothing to install.
site-sketch-description = Two timelines. In the first, upload, kernel and download follow one another. In the second they overlap in four chunks, and finish much sooner.
site-sketch-serial = As written: one after another
site-sketch-overlapped = The same work, overlapped
site-sketch-upload = Upload
site-sketch-kernel = Kernel
site-sketch-download = Download
site-sketch-saved = Time saved
site-sketch-caption = A sketch of a common surprise: the copies take longer than the kernel.
site-resume = Where you left off
site-no-courses = No course has been published here yet. The playground is open in the meantime.
site-method = How you learn here
site-method-predict = Predict
site-method-text-predict = Read a few short steps, then commit to a number. A guess that turns out wrong is what you remember.
site-method-run = Run and look
site-method-text-run = Your code is built by nvcc and drawn as a timeline. Times are measured on a GPU; where there is none they are modelled, and say so.
site-method-graded = Make it better
site-method-text-graded = A right answer is only the start. Exercises also check the bytes that you moved, the copies that you made and how well they overlapped.

## A course

site-course = Course
site-course-open = See the course
site-all-courses = All courses
site-count-lessons = { $count ->
    [one] 1 lesson
   *[other] { $count } lessons
}
site-count-exercises = { $count ->
    [one] 1 exercise
   *[other] { $count } exercises
}
site-count-questions = { $count ->
    [one] 1 question
   *[other] { $count } questions
}
site-optional = Optional
site-progress = Your progress
site-percent-done = { $percent }% done
site-time-left = About { $time } to go
site-tally-lessons = Lessons finished
site-tally-steps = Steps read
site-tally-questions = Questions answered
site-tally-exercises = Exercises solved
site-part-steps = Steps
site-part-questions = Quiz
site-part-exercises = Exercises
site-task-new = Not started
site-task-started = In progress
site-task-given-up = Solution seen
site-task-solved = Solved
site-start = Start the course
site-continue = Continue
site-completed = Course complete
site-well-done = You have answered every question and solved every exercise. Well done.
site-well-done-named = You have answered every question and solved every exercise. Well done, { $name }.
site-own-program = Try a program of your own
site-learned = What you now know
site-unfinished = Not finished yet
site-unfinished-text = The course is complete when its quizzes are answered and its exercises solved. That should take about { $time } more.
site-left = What is left

## A lesson

site-lesson-place = Lesson { $count } of { $total }
site-lesson-done = Lesson { $number }, finished
site-reading-time = { $time } to read
site-outline = Contents
site-mark-read = Mark as read and go on
site-example-open = Open in playground
site-example-faulty = Wrong on purpose
site-lab-open = Open the lab
site-exercises-intro = Write the code yourself. Each exercise is graded on what your program did when it ran.
site-recap = Recap
site-common-questions = Common questions
site-further-reading = Further reading
site-pager = Previous and next
site-previous-lesson = Previous lesson
site-next-lesson = Next lesson
site-finish = Finish the course

## A quiz

site-quiz = Quiz
site-quiz-intro = A wrong answer costs nothing: you are told why, and can try again.
site-quiz-score = { $count } of { $total } done
site-question-place = Question { $count } of { $total }
site-choose-several = Choose all that apply.
site-choice-right = Yes.
site-choice-wrong = No.
site-order-hint = Give each item its place, starting from 1.
site-order-place = Place of: { $item }
site-your-answer = Your answer
site-your-prediction = Your prediction
site-unit-hint = A bare number is read as { $unit }; you may write another unit.
site-read-as = Your answer was read as { $amount }.
site-check = Check answer
site-verdict-right = Correct
site-verdict-wrong = Not quite
site-verdict-close = A good prediction
site-verdict-surprise = Not what you predicted
site-try-again = The reason is under the choice. Read it, then try again.
site-predict-program = The program
site-predict-hint = You get one prediction. It is locked in before the program runs.
site-predict-run = Lock in my prediction and run
site-predict-again = Run again
site-predict-sign-in = Sign in to run this program
site-predict-look = Look for the result
site-measured = Your run, measured
site-modelled = Your run, modelled
site-emulator = On the emulator
site-run-no-worker = Your prediction is saved. No worker is online now; the program will run when one is.
site-run-queued = Your prediction is saved. The run is number { $place } in the queue.
site-run-compiling = Compiling the program…
site-run-running = Running the program…

## For the lesson's script, which cannot choose plural forms

site-script-order-hint = Drag the items into order, or move them with the arrow buttons.
site-script-move-up = Move up: { $item }
site-script-move-down = Move down: { $item }
site-script-moved = { $item }: place { $place } of { $total }
site-script-glossary = Open the glossary
site-script-unsent = The server could not take your answer just now. It is still here: try again in a moment.

## Search

site-search = Search
site-search-label = Search the lessons
site-search-intro = Lessons, exercises and glossaries are searched in every language that they have.
site-search-count = { $count ->
    [one] 1 result
   *[other] { $count } results
}
site-search-best = The best { $count } results
site-search-none = Nothing matches “{ $query }”. Try fewer or shorter words, or look in a glossary.
site-search-other-language = In another language

## Signing in

site-sign-in = Sign in
site-sign-up = Sign up
site-sign-out = Sign out
site-name = Name
site-email = Email
site-password = Password
site-password-hint = At least { $count } characters.
site-have-account = Already have an account?
site-no-account = New here?
site-gate-title-sign-in = Sign in
site-gate-title-sign-up = Create an account
site-gate-title-setup = Set up this site
site-gate-lead-sign-in = Carry on from the step or the draft where you stopped.
site-gate-lead-sign-up = An account keeps your progress, answers and drafts, on any device.
site-gate-lead-setup = This link works once. It creates the first administrator, who can then give roles to others.
site-gate-button-sign-in = Sign in
site-gate-button-sign-up = Sign up
site-gate-button-setup = Create the administrator
site-gate-closed-sign-up = Sign-up is closed on this site. Ask whoever runs it for an account.
site-gate-closed-setup = This link has been used, or is no longer valid. While the site has no administrator, the server prints a new link each time it starts.
site-gate-guest-work = What you have done as a guest will come with you.

## The account

site-account = Account
site-profile = Profile
site-profile-text = How you appear to your instructors and this site's administrators.
site-name-save = Save name
site-name-saved = Your name is saved.
site-password-text = Changing it signs you out on your other devices.
site-password-current = Current password
site-password-new = New password
site-password-change = Change password
site-password-saved = Your password is changed.
site-tokens = API tokens
site-tokens-text = A token lets a script or an editor run code as you.
site-token = Token
site-token-name = Token name
site-token-create = Create token
site-token-created = Copy your new token now. It will not be shown again.
site-token-made = Created
site-token-used = Last used
site-token-unused = Never
site-token-revoke = Revoke
site-token-revoke-named = Revoke { $name }
site-token-revoked = The token is revoked.

## People

site-people-search = Name or email
site-people-none = No account matches.
site-role = Role
site-role-learner = Learner
site-role-instructor = Instructor
site-role-admin = Administrator
site-role-of = Role of { $email }
site-role-save = Save
site-role-save-of = Save the role of { $email }
site-role-saved = Saved

## Errors

site-error-status = Error { $status }
site-error-missing = There is no page here
site-error-advice-missing = The address may be mistyped, or the course may have changed since the link was made.
site-error-signed-out = Please sign in
site-error-advice-signed-out = You will come back here afterwards.
site-error-forbidden = That is not open to you
site-error-advice-forbidden = If you think that it should be, ask an administrator of this site.
site-error-busy = Too much at once
site-error-advice-busy = Wait a little, then reload this page.
site-error-ours = Something went wrong on our side
site-error-advice-ours = Your saved work is safe. Reload this page in a moment; if it keeps happening, tell whoever runs this site.
site-error-refused = That request could not be handled
site-error-advice-refused = Go back, reload the page and try again.
