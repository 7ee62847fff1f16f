## Refusals

api-course-id-taken = Another course has this id. Choose another, or ask one of its authors to add you.
api-too-many-courses = You are an author of { $limit } courses, which is the limit. Delete a draft, or leave a course to its other authors.
api-too-many-checks = You may have { $limit } checks under way, and start { $hourly } in an hour. Wait for one to end, or cancel it.
api-edit-conflict = Someone has changed { $file } meanwhile, so nothing was changed. Look at it, and try again.
api-draft-has-edits = The draft has unpublished changes, which this would replace. Tick the box to let them go.
api-draft-full = A course may have { $files } files, and { $bytes } in all.
api-course-changed = The course has changed meanwhile, so nothing was done. Look at what is new, and try again.
api-course-published = A course that has been published cannot be deleted, as learners' work hangs on it. Make it private instead.
api-no-such-instructor = No instructor has an account with that address. An administrator can make someone an instructor.
api-last-author = A course needs an author. Add another first.
api-upload-too-large = The upload is larger than the limit of { $limit }. Leave out .git, and whatever else is not part of the course.
api-course-faults = The course has faults, so nothing was run or published.
api-unconfirmed = Nothing was published, as this version needs confirming.
studio-refused-id = An id has 1 to 64 lower-case letters, digits and hyphens.
studio-refused-title = Give a title of up to { $limit } characters.
studio-refused-note = A note has at most { $limit } characters.
studio-refused-path = That is not a path that a course can have. Write one such as lessons/copies/lesson.md; names that start with a dot, README and LICENSE are not kept.
studio-refused-file-too-large = A file may have at most { $name }. Shorten or split it.
studio-refused-missing = The draft has no { $name }.
studio-refused-exists = There is a { $name } already. Choose another name.
studio-refused-unreadable = Mend the faults in { $name } first, or check that it lists the lesson.
studio-refused-manifest = Every course has a { $name }, so it cannot be renamed or deleted.
studio-refused-has-exercises = The lesson still has exercises: { $name }. Delete them first, or move them to another lesson in course.toml.
studio-refused-language = Give a language tag such as ja or pt-BR, other than the main language, { $name }.
studio-refused-untranslatable = { $name } has no translations. Lessons, quizzes, tasks, pages, diagrams and course.toml do.
studio-refused-cannot-run = { $name } cannot be run yet: the course has to list it, and its exercise's files must have no faults.
studio-refused-parts = The folder has more than { $limit } files. Leave out .git, and whatever else is not part of the course.
studio-refused-choose-one = Choose either a zip archive or a folder.
studio-refused-upload = The upload cannot be taken. { $name }
studio-refused-other-course = The upload is another course, { $name }. Make a new course from it, or change the id in its course.toml.
studio-refused-overtaken = Decide first which text of { $name } is to stay.
studio-refused-unconfirmed = Learners' work hangs on parts that would go. Read the warning, and tick its box to go ahead.
studio-refused-old-version = That version no longer passes the checks, at { $name }. Copy it into the draft, and mend it there.
studio-refused-type-id = Type { $name } to delete the course.

## The audit log

audit-course-published = Published version { $version } (access: { $access })
audit-course-rolled-back = Rolled back, which made version { $version }
audit-course-access = Set the course's access to { $access }
audit-course-deleted = Deleted a course that was never published
audit-author-added = Added an author
audit-author-removed = Removed an author

## The list, and a new course

studio = Studio
studio-text = Write lessons, quizzes and graded exercises beside a live preview, and publish them when they pass their checks.
studio-none = You have no course yet. A new one starts with a lesson, a quiz and an exercise that already work.
studio-terminal = A course is a folder of plain files. If you keep yours in git, send it here with
studio-new = New course
studio-new-text = It is a draft, which only its authors and administrators see, until you publish it.
studio-source = Start from
studio-source-template = The template
studio-source-text-template = One lesson, two questions and a graded exercise, to write over.
studio-source-fork = A fork
studio-source-text-fork = A copy of a built-in course, or of one of yours.
studio-source-upload = An upload
studio-source-text-upload = A course's folder from your computer.
studio-fork = Course to fork
studio-upload-zip = A zip archive
studio-upload-folder = Or a folder
studio-upload-hint = The one that holds course.toml, of up to { $limit }.
studio-upload-names = Leave the title and the id empty to keep those in its course.toml.
studio-field-title = Title
studio-field-id = Id
studio-course-id-hint = Lower-case letters, digits and hyphens. It is part of the course's address, and cannot be changed.
studio-create = Create the course
studio-version = Version { $number }
studio-unpublished = Not published
studio-edits =
    { $count ->
        [one] 1 unpublished change
       *[other] { $count } unpublished changes
    }
studio-tabs = This course
studio-tab-edit = Edit
studio-tab-publish = Publish
studio-tab-history = History
studio-tab-settings = Settings
studio-tab-view = View

## Publishing

studio-faults =
    { $count ->
        [one] Mend this fault before you publish
       *[other] Mend these { $count } faults before you publish
    }
studio-gaps =
    { $count ->
        [one] 1 warning, which does not stop you publishing
       *[other] { $count } warnings, which do not stop you publishing
    }
studio-up-to-date = The draft is the published version
studio-up-to-date-text = There is nothing new to publish.
studio-publish-version = Publish version { $number }
studio-publish-text = A worker first runs each solution, starter, wrong solution and example that has changed. If all do as the course says, learners get this version at once, and keep their progress and code.
studio-note = Note for the history (optional)
studio-publish = Check and publish
studio-check = Run the checks only
studio-checks = Checks
studio-state-checking = Checking: { $done } of { $total } programs have run.
studio-state-no-worker = No worker is online, so the checks are waiting. That is no fault of the course: they go on once the site's operator starts one.
studio-state-published = Published as version { $version }.
studio-state-passed = Every check has passed. Nothing was published.
studio-state-refused = Not published: the checks found faults.
studio-state-faulty = The checks found faults.
studio-state-failed = We could not run every program, so nothing was published. The fault is ours, not the course's. Try again; what has passed need not run again.
studio-state-superseded = A newer publication, check or roll-back took the place of this one, which published nothing.
studio-state-cancelled = This was cancelled, or its author no longer has the course's id. Nothing was published.
studio-started-publishing = Publication started by { $name }
studio-started-checking = Check started by { $name }
studio-reused =
    { $count ->
        [one] 1 unchanged program has passed before
       *[other] { $count } unchanged programs have passed before
    }
studio-programs =
    { $count ->
        [one] 1 program
       *[other] { $count } programs
    }
studio-program-queued = Waiting
studio-program-running = Running
studio-program-ok = As stated
studio-program-fault = Fault
studio-program-unknown = Not checked
studio-other-files = Those faults were found in other files than the draft has now. If you have mended them, try again.
studio-refresh = Look again
studio-may-leave = It carries on if you leave this page.
studio-open-course = Open the course
studio-new-class = Make a class
studio-losses = Learners' work hangs on parts that would go
studio-losses-text = Their work is kept, but no longer shows or counts, until a version has these ids again. If you have only renamed something, give it its old id back.
studio-losses-accept = Go ahead without them
studio-loses-lesson =
    The lesson { $name } would go, which { $count ->
        [one] 1 class has
       *[other] { $count } classes have
    } assigned.
studio-loses-exercise =
    The exercise { $name } would go, which { $count ->
        [one] 1 learner has
       *[other] { $count } learners have
    } worked on.
studio-moves-exercise = The exercise { $name } would move from { $from }, which a class has been assigned, to { $to }. Its points and due date would follow that lesson.
studio-loses-question =
    The question { $name } would go, which { $count ->
        [one] 1 learner has
       *[other] { $count } learners have
    } answered.
studio-loses-step =
    The step { $name } would go, which { $count ->
        [one] 1 learner has
       *[other] { $count } learners have
    } read.
studio-undoes = The current version, { $version }, has changes that did not come from an upload of yours, and this one may undo them: { $files }. You can download that version from the studio's history to compare.
studio-overtaken =
    { $count ->
        [one] A file that was edited here has
       *[other] { $count } files that were edited here have
    } since been published with another text. Decide below which text stays, and then you can publish.
studio-overtaken-text = Lines marked − are in the published version only, and lines marked + in the draft only. Copy what you want into the draft and keep it, or discard the draft's text.
studio-change-added = New
studio-change-edited = Edited
studio-change-deleted = Deleted
studio-change-overtaken = Also changed by a publication
studio-diff-cut = The rest is not shown.
studio-keep = Keep the draft's text
studio-discard = Discard this change
studio-discard-sure = Discard the draft's changes to { $name }? They cannot be brought back.
studio-discard-edits =
    { $count ->
        [one] Discard the draft's unpublished change
       *[other] Discard the draft's { $count } unpublished changes
    }

## History

studio-no-versions = Each version that you publish is kept here.
studio-current = Current
studio-same-as = Same as version { $number }
studio-origin-built-in = Built in
studio-origin-draft = From the studio
studio-origin-upload = From the command line
studio-origin-roll-back = Rolled back
studio-files-changed =
    { $count ->
        [one] 1 file changed:
       *[other] { $count } files changed:
    }
studio-see-changes = See the changes
studio-see-or-roll-back = See the changes, or roll back
studio-download = Download
studio-newer-built-in = An upgrade has brought a newer version of this built-in course. It was not published, because the course has been changed here.
studio-compare = Compare it
studio-built-in-version = The version that came with the program
studio-roll-back-title = Give learners this version
studio-roll-back-text = It becomes the newest version at once. The history, learners' progress and the draft's unpublished changes are kept.
studio-roll-back = Roll back to this version
studio-restore-title = Work on from this version
studio-restore-text = The draft becomes these files. Nothing changes for learners.
studio-restore = Copy into the draft
studio-changed-since = What this version changed
studio-differs-from-current = How it differs from the current version

## Settings

studio-save = Save
studio-access-title = Access
studio-access-about = A change takes effect at once.
studio-access-later = You choose this when you first publish.
studio-access = Who may use the course
studio-access-public = Public
studio-access-readable = Readable
studio-access-private = Private
studio-access-text-public = Anyone can read it, answer its quizzes and do its exercises.
studio-access-text-readable = Anyone can read it. Quizzes and exercises are for members of its classes.
studio-access-text-private = Only its authors and members of its classes can see it.
studio-authors = Authors
studio-authors-text = Each can edit, publish, see every solution, and add or remove authors. So can administrators.
studio-author-email = An instructor's email address
studio-author-add = Add as an author
studio-remove = Remove
studio-remove-named = Remove { $name }
studio-remove-sure = Remove { $name } from the course's authors?
studio-folder = Folder
studio-folder-text = The course as plain files, for git or another site.
studio-download-draft = Download the draft
studio-fork-this = Fork it
studio-replace-title = Replace the draft with an upload
studio-replace = Replace the draft
studio-delete = Delete the course
studio-delete-text = Possible until it is first published. It cannot be brought back.
studio-delete-type = Type its id, { $name }

## The editor

studio-points =
    { $count ->
        [one] Exercise · 1 point
       *[other] Exercise · { $count } points
    }
studio-preview-prediction = A prediction is marked against the learner's own run. To try its program, open that file and choose Run.
studio-add = Add
studio-add-lesson = Lesson
studio-add-question = Question
studio-add-exercise = Exercise
studio-add-hint = Hint
studio-add-wrong = Wrong solution
studio-add-example = Example
studio-add-diagram = Diagram
studio-add-term = Glossary term
studio-add-page = Page
studio-add-translation = Translation
studio-add-file = Empty file
studio-about-lesson = It goes at the end of the course. The order of lessons is in course.toml.
studio-about-question = It goes at the end of the lesson's quiz.
studio-about-exercise = It comes with a task, a starter and a solution that already pass the checks. Change them step by step.
studio-about-hint = Learners open hints one at a time. This one comes last.
studio-about-wrong = A mistake that learners will make, which shows that the exercise's checks catch it. It starts as a copy of the starter.
studio-about-example = A whole program that learners run within the lesson. It goes at the end of the last step.
studio-about-diagram = An SVG drawing in the site's colours. It goes at the end of the lesson's last step.
studio-about-term = Link to it with [text](glossary:ID).
studio-about-page = A text outside the sequence of lessons, such as a primer.
studio-about-translation = It starts as a copy of the original's words. Whatever has no translation is shown in the main language.
studio-about-file = For a file that the course names and lacks.
studio-js-files = Files
studio-js-text = Text
studio-js-preview = Preview
studio-js-result = Result
studio-js-guide = Syntax
studio-js-show = Show
studio-js-language = Language of the preview
studio-js-keys = Show answers
studio-js-no-preview = There is nothing to show of this file yet.
studio-js-old-preview = This is the last preview that could be made. Mend the faults to see it change.
studio-js-no-result = Open a program and choose Run to see its report here.
studio-js-group-course = Course
studio-js-group-examples = Examples
studio-js-group-diagrams = Diagrams
studio-js-group-other = Other files
studio-js-changed = not published
studio-js-has-faults = has faults
studio-js-saved = Saved
studio-js-saving = Saving…
studio-js-kept = Not saved yet: kept in this browser, and retrying
studio-js-unsaved = Not saved
studio-js-unsaved-other = { $name } is not saved.
studio-js-open = Open it
studio-js-new-file = The draft has no such file. Typing here creates it.
studio-js-overtaken = This file has been published with another text since it was edited here.
studio-js-decide = Compare and decide
studio-js-conflict = { $name } has saved another text of this file. Yours is in the editor and is not saved; theirs is below. Copy what you need from it, then choose.
studio-js-conflict-deleted = This file has been deleted or renamed meanwhile. Your text is in the editor, and is not saved.
studio-js-someone = Someone
studio-js-saved-text = The saved text
studio-js-keep-mine = Save mine
studio-js-take-theirs = Take theirs
studio-js-set-aside = The other text is set aside in this browser.
studio-js-replaced = { $name } has changed this file. Your last text is set aside in this browser.
studio-js-aside-text = Show it
studio-js-forget = Forget it
studio-js-no-faults = No faults in the files
studio-js-faults = Faults: { $count }
studio-js-warnings = Warnings: { $count }
studio-js-stamp = Mark as up to date
studio-js-stamp-text = This translation is not marked as following today's original.
studio-js-run = Run
studio-js-run-solution = Run the solution
studio-js-as-stated = { $name } does what the course says that it must.
studio-js-more = More
studio-js-rename = Rename { $name }
studio-js-rename-about = Its translations, its entry in the course and links to it follow. Learners' progress hangs on the ids of lessons and exercises, so keep those once they are published.
studio-js-rename-go = Rename
studio-js-delete = Delete { $name }
studio-js-delete-about = Its translations and its entry in the course go too. What has been published stays in the history; anything else cannot be brought back.
studio-js-delete-go = Delete
studio-js-add = Add: { $name }
studio-js-add-go = Add
studio-js-cancel = Cancel
studio-js-save-first = Some text is not saved yet. Save or settle that first.
studio-js-field-title = Title
studio-js-field-id = Id (lower-case letters, digits and hyphens)
studio-js-field-lesson = Lesson
studio-js-field-exercise = Exercise
studio-js-field-kind = Kind
studio-js-field-original = Original
studio-js-field-language = Language, as a tag such as ja or pt-BR
studio-js-field-path = Path
studio-js-kind-one = One right choice
studio-js-kind-several = Several right choices
studio-js-kind-order = Put in order
studio-js-kind-number = Work out a number
studio-js-kind-predict = Predict a measurement
studio-js-kind-function = The learner writes solve()
studio-js-kind-program = The learner writes a whole program
studio-js-insert = Insert
studio-js-guide-step = A step. Progress hangs on its id
studio-js-guide-code = Highlighted code
studio-js-guide-callout = A call-out: NOTE, TIP, IMPORTANT, WARNING or CAUTION
studio-js-guide-details = Text that is folded away
studio-js-guide-table = A table
studio-js-guide-link = A link to a lesson's step. Also page:, exercise: and glossary:
studio-js-guide-diagram = A diagram, with its caption
studio-js-guide-example = An example that runs in place
studio-js-guide-lab = A lab
studio-js-guide-argument = An argument of solve. Its role is input, output, scalar or size
studio-js-guide-bytes = The bytes copied one way are within bounds
studio-js-guide-copies = So is the number of copies
studio-js-guide-kernels = So is the number of launches
studio-js-guide-time = The time is at most this multiple of the solution's
studio-js-guide-pinned-share = This share of the bytes on the bus is pinned
studio-js-guide-overlap = Copies and kernels overlap
studio-js-guide-sectors-per-request = Global accesses are coalesced
studio-js-guide-bank-conflicts = Shared memory is used, without bank conflicts
studio-js-guide-choice = One more choice. A wrong one says why
studio-js-guide-mistakes = Wrong numbers that get their own explanation
studio-js-guide-none = The Add menu makes each part of a course with its right form. This tab has snippets for Markdown, quiz.toml and exercise.toml.

## The words of skeletons, in the course's main language

studio-skeleton-summary = Sum this up in a sentence or two.
studio-skeleton-step = The first step
studio-skeleton-body = Explain one idea here. Each `##` heading starts a step, and ends with the step's id.
studio-skeleton-recap = What to remember.
studio-skeleton-glossary = Glossary
studio-skeleton-term = Say what it means.
studio-skeleton-prompt = Ask the question here.
studio-skeleton-explanation = Explain the answer. This is shown once it has been given.
studio-skeleton-right = A right choice
studio-skeleton-wrong = A wrong choice
studio-skeleton-why = Say why this is wrong.
studio-skeleton-first = What comes first
studio-skeleton-second = What comes second
studio-skeleton-third = What comes third
studio-skeleton-order-note = In the right order. Learners get them shuffled.
studio-skeleton-number = How many bytes do { $n } floats take?
studio-skeleton-values-note = Each learner gets one of the values.
studio-skeleton-predict = How fast will this program's upload be?
studio-skeleton-measure-note = Or total_time, kernel_time, download_rate, pinned_upload_rate, and sums or ratios of them.
studio-skeleton-task-function = Say what `solve` has to do. For now, it has to make `out` twice `in`.
studio-skeleton-task-program = Say what the program has to do. For now, it has to bring an array back from the device.
studio-skeleton-hint-title = Where to start
studio-skeleton-hint = Give a nudge, and not the answer.
studio-skeleton-solution = Explain the solution. This is shown with it, once the exercise is solved or given up.
studio-skeleton-fails-note = The checks that must catch it. For one that crashes, write status = "crashed" instead.
studio-skeleton-reason = Say what the mistake is.
