## Words that several pages share

classes-title = Classes
classes-yours = Your classes
classes-synthetic = Synthetic
classes-tabs = This class
classes-tab-overview = Overview
classes-tab-grades = Grades
classes-tab-mistakes = Mistakes
classes-tab-regrades = Regrading
classes-tab-assignments = Assignments
classes-tab-extensions = Extensions
classes-tab-people = People
classes-tab-audit = Log
classes-tab-settings = Settings
classes-role = Role
classes-role-learner = Learner
classes-role-assistant = Assistant
classes-role-instructor = Instructor
classes-role-hint = An assistant sees and grades learners' work, and gives extensions. An instructor also changes settings, assignments and members.
classes-access-public = Public
classes-access-readable = Readable by all
classes-access-private = Private
classes-staff = Staff
classes-learners = Learners
classes-lesson = Lesson
classes-save = Save
classes-saved = Saved.
classes-cancel = Cancel
classes-choose = Choose…
classes-withdraw = Withdraw
classes-copy = Copy
classes-copied = Copied
classes-count-learners = { $count ->
    [one] { $count } learner
   *[other] { $count } learners
    }
classes-count-invited = { $count } invited
classes-points = { $count ->
    [one] { $count } point
   *[other] { $count } points
    }

## Dates

classes-when = { $weekday ->
    [1] Mon
    [2] Tue
    [3] Wed
    [4] Thu
    [5] Fri
    [6] Sat
   *[7] Sun
    } { $day } { $month ->
    [1] Jan
    [2] Feb
    [3] Mar
    [4] Apr
    [5] May
    [6] Jun
    [7] Jul
    [8] Aug
    [9] Sep
    [10] Oct
    [11] Nov
   *[12] Dec
    } { $year }, { $time } ({ $zone })
classes-usual-zone = UTC
classes-times-in = The time zone is { $zone }.
classes-opens = Opens { $when }
classes-due = Due { $when }
classes-no-due = No due date
classes-next-due = Next due: { $lesson }, { $when }
classes-date-bad = Give a date and a time, such as 2030-04-30 23:59, in the years 2000 to 2199.
classes-date-skipped = There is no { $time } in { $zone }: the clocks go forward past it. Choose a time before or after the change.
classes-date-repeated = { $time } happens twice in { $zone }, as the clocks go back. Choose a time before or after the repeated hour.
classes-due-before-release = The due date is before the release.

## Making a class, and its settings

classes-none = You are in no class. To join one, open the link that your instructor gave you.
classes-none-instructor = You have no class yet. A class takes a group through a course, with due dates and grades.
classes-new = New class
classes-new-text = You can teach any public course, and those that you author. Dates, rules and invitations come next.
classes-create = Create the class
classes-name = Name of the class
classes-zone = Time zone
classes-zone-hint = Dates are set and shown in it. Changing it later moves no deadline.
classes-bad-zone = Choose a time zone from the list.
classes-bad-course = A class needs a course that is public, or that you author.
classes-too-many = You are in { $limit } classes, which is the limit. Delete or leave one first.
classes-rules = Rules
classes-rules-told = What learners are told
classes-rules-text = They hold for assigned lessons. The best attempt counts, and hints are free.
classes-public-note = This course is public, so anyone who signs out meets its quizzes and solutions with no rules. Where that matters, teach a course of your own that is private, or whose exercises are for the enrolled.
classes-field-exercise_attempts = Submissions for each exercise
classes-hint-exercise_attempts = Empty for no limit. Run is always free, and a fault of the platform costs nothing.
classes-field-question_attempts = Attempts for each quiz question
classes-hint-question_attempts = Empty for no limit. Whoever runs out is shown the answer, unless solutions are hidden.
classes-field-late_penalty = Late penalty, in per cent a day
classes-hint-late_penalty = For each day or part of one after the due date. With 100, late work earns nothing.
classes-field-hide_solutions = Hide solutions until the due date
classes-hint-hide_solutions = Each learner's own due date. Until then nobody can give up, and a quiz says only right or wrong. With no due date they stay hidden.
classes-field-tutor = Allow the tutor
classes-hint-tutor = It explains runs and gives hints. Turning it off holds for the whole course.
classes-field-needs_gpu = Grade on a GPU only
classes-hint-needs_gpu = Submissions wait for a GPU worker, and never go to the emulator. The time of submission is what counts.
classes-bad-limit = A limit is a whole number from 1 to { $limit }, or empty for none.
classes-bad-penalty = The penalty is a whole number from 0 to { $limit }.
classes-end-title = End of term
classes-end = End this class
classes-end-text = Its grades then stay as they are, whatever learners submit later and however the course changes. Its rules stop applying, so unreleased lessons and hidden solutions open to its learners, and its link is revoked.
classes-reopen = Reopen this class
classes-reopen-text = Reopening counts the work done since it ended, and grades it on the course as it is now.
classes-ended-short = Ended
classes-has-ended = This class has ended, so that cannot be changed. An instructor can reopen it under Settings, or override a score.
classes-ended = This class ended on { $when }. Later work does not change its grades.
classes-delete = Delete this class
classes-delete-text = Its members, dates, comments and changed scores go for good, so export the grades first. Learners keep their accounts and their own work.
classes-delete-type = To confirm, type “{ $name }”
classes-delete-yes = Delete for good
classes-delete-mismatch = That is not the class's name, so nothing was deleted.

## What the rules mean for a learner

classes-rule-exercises = { $count ->
    [0] You can submit each exercise as often as you like.
    [one] You can submit each exercise once. Run is always free.
    [2] You can submit each exercise twice. Run is always free.
   *[other] You can submit each exercise { $count } times. Run is always free.
    }
classes-rule-questions = { $count ->
    [0] You can answer each quiz question as often as you like.
    [one] You can answer each quiz question once.
    [2] You can answer each quiz question twice.
   *[other] You can answer each quiz question { $count } times.
    }
classes-rule-best = Your best attempt counts, and hints are free.
classes-rule-penalty = { $percent ->
    [0] Late work loses no points.
    [100] Late work earns no points.
   *[other] Late work loses { $percent }% of its points for each day or part of one.
    }
classes-rule-hidden = Solutions and quiz explanations are hidden until your due date.
classes-rule-give-up = If you give up and see a solution, later submissions of that exercise earn no points.
classes-rule-no-tutor = The tutor is off.
classes-rule-gpu = Submissions wait for a real GPU. The time at which you submit is what counts.
classes-note-assigned = Assigned in { $class }, with no due date.
classes-note-due = Due { $when } in { $class }.
classes-note-extended = Due { $when } in { $class }, with your extension.
classes-note-late = It was due { $when } in { $class }. { $percent ->
    [0] An attempt now is late, but loses no points.
    [100] An attempt now earns no points.
   *[other] An attempt now loses { $percent }% of its points.
    }
classes-note-submissions = { $count ->
    [0] You have no submissions left. Run is still free.
    [one] You have one submission left. Run is always free.
   *[other] You have { $count } submissions left. Run is always free.
    }
classes-note-hidden = The solution is hidden until your due date.
classes-note-given-up = You have seen the solution, so further submissions earn no points.
classes-attempts-left = { $count ->
    [0] No attempts left
    [one] One attempt left
   *[other] { $count } attempts left
    }
classes-quiz-intro-limited = Your class limits the attempts at each question. An answer that cannot be read costs none.
classes-quiz-intro-hidden = Until your due date you are told only whether an answer is right.
classes-quiz-hushed = Explanations appear after your due date.
classes-quiz-key = The right answer
classes-practice = Quiz and exercises
wb-give-up-graded = Open the worked solution? This exercise is assigned in your class, and what you submit afterwards earns no points.
wb-reference-hidden = Your class hides the solution until your due date.
wb-submissions-left = Submissions left: { $count }

## A class's first page

classes-steps = To get started
classes-step-assign = Assign lessons, with their dates
classes-step-rules = Look over the rules
classes-step-invite = Invite your learners
classes-no-assignments = Nothing is assigned yet.
classes-status-closed = Not open yet
classes-status-new = Not started
classes-status-started = Started
classes-status-done = Done
classes-status-overdue = Overdue
classes-status-open = Open
classes-status-past = Past due
classes-extended = Extended
classes-view-as = View as a learner
classes-viewing = You are viewing a class as a learner.
classes-viewing-text = Nothing that you do is graded.
classes-viewing-stop = Back to the staff view
classes-viewing-enrolled = You are a learner in a class on this course, so what you tried would be graded there.
classes-leave = Leave this class
classes-leave-text = You keep your own work, but drop out of the class's grades. You can come back only if an instructor invites you personally.
classes-leave-yes = Leave

## Assignments and extensions

classes-assignments-text = Tick the lessons that count towards grades. The others are open for practice, with no rules and no points. To keep a lesson closed, assign it with a later release.
classes-assignments-dates = Either date may be empty. Work that is due at 23:59 is in time until that minute ends.
classes-assignments-refused = Nothing was saved. Mend the dates that are marked below.
classes-unassign-text = Taking a lesson off also drops its extensions. If you assign it again, all earlier work counts as practice: attempts are given back, and giving up cost nothing.
classes-field-release = Release
classes-field-due = Due
classes-lesson-gone = No longer in the course
classes-extension-grant = Give an extension
classes-extension-nothing = An extension needs a learner, and an assignment with a due date.
classes-extension-due = New due date
classes-extension-text = It also holds for what was submitted already.
classes-extension-yes = Extend
classes-extension-lesson = Choose an assignment that has a due date.
classes-extension-learner = Choose one of the class's learners.
classes-extension-early = An extension ends after the class's own due date, which is { $when }.
classes-extensions-granted = Extensions given
classes-no-extensions = Nobody has an extension.

## People

classes-people-search = Name, address or student ID
classes-nobody = Nobody has joined yet.
classes-nobody-found = Nobody matches.
classes-joined = Joined { $when }
classes-roster-name = Name in this class
classes-student-id = Student ID
classes-remove = Remove from the class
classes-remove-text = They keep their own work, but drop out of the grades and lose their extensions. The class's link no longer lets them in; a personal invitation does.
classes-remove-yes = Remove { $name }

## Invitations

classes-invite = Invite people
classes-invite-as = Invite as
classes-link = One link for everyone
classes-link-text = Whoever has it can sign up and join as a learner. Replacing or revoking it stops the old link at once, and those who have joined stay.
classes-link-make = Make a link
classes-link-replace = Replace
classes-link-revoke = Revoke
classes-roster = A roster
classes-roster-text = Each address gets a personal invitation. Names and student IDs are optional, and go into the gradebook. You see a preview first.
classes-roster-file = CSV file
classes-roster-limits = From a spreadsheet or a learning platform. Up to { $count } people and { $total }.
classes-roster-encoding-label = The file's encoding
classes-roster-encoding-hint = Excel's plain “CSV” is windows-1252 in western Europe and the Americas, and Shift_JIS in Japan.
classes-roster-paste = Or paste addresses or rows
classes-roster-both = There is both a file and pasted text. Give one of them.
classes-roster-workbook = This is a workbook or an archive, not text. Save the sheet as “CSV UTF-8”, or copy its rows and paste them.
classes-roster-encoding = Choose an encoding from the list.
classes-roster-not-text = The file is not { $encoding } text. Choose it again with its own encoding, such as Shift_JIS or windows-1252, or save it as “CSV UTF-8”.
classes-roster-nul = The file has NUL characters, which text does not. If it is UTF-16, choose it again with that encoding.
classes-roster-too-large = A roster may be up to { $limit }. Remove the columns that are not needed, or split it.
classes-roster-too-long = A roster may have up to { $limit } rows. Split it.
classes-roster-no-addresses = There is no email address in this. Choose a file or paste text that has one for each person.
classes-row-no-address = It has no email address.
classes-row-bad-address = “{ $value }” is not an address like name@example.org.
classes-row-bad-name = A name has up to { $limit } characters, and no control characters.
classes-row-bad-id = A student ID has up to { $limit } characters, and no control characters.
classes-row-rounded-id = A spreadsheet has rounded the student ID to { $value }. Format that column as text, and save again.
classes-row-quote = A quotation mark is not closed, so the lines after it were read as part of this one.
classes-row-too-wide = It has more cells than the header. A name with a comma needs quotation marks around it.
classes-row-above-header = It is above the header.
classes-row-repeat = It repeats the address in line { $line }, which is invited once.
classes-row-same-address = Line { $line } has the same address with another student ID.
classes-row-same-id = Line { $line } has the same student ID with another address.
classes-line = Line { $line }:
classes-preview = Preview
classes-preview-title = Check the roster: nobody is invited yet
classes-preview-header = The header is in line { $line }. These columns were read: { $columns }.
classes-preview-no-header = No header was found, so a word with digits was taken as the student ID, and the other words as the name. To choose columns, head them “Email”, “Name” and “Student ID”.
classes-preview-new = New
classes-preview-invited = Invited already
classes-preview-member = In the class already
classes-preview-skipped = Left out
classes-preview-read = People in the roster
classes-preview-known = Those who are invited or in the class already get the roster's name and student ID, and nothing else changes for them.
classes-preview-confirm = { $count ->
    [0] Update names and student IDs
    [one] Invite one { $total ->
        [assistant] assistant
        [instructor] instructor
       *[learner] learner
        }
   *[other] Invite { $count } { $total ->
        [assistant] assistants
        [instructor] instructors
       *[learner] learners
        }
    }
classes-preview-edit = Correct the text here
classes-preview-again = Preview again
classes-invited = Invited, and not joined yet
classes-invited-text = This site sends no mail. A learner who signs in with an invited address finds the invitation on the home page; or send everyone their personal link. Staff can join by their personal link only, as addresses are not verified.
classes-invited-download = Download links for a mail merge
classes-personal-link = Personal link
classes-declined = Declined
classes-withdraw-all = Withdraw all invitations
classes-withdraw-all-text = Their links stop working. Those who have joined stay.

## Joining

classes-offer = You are invited to this class.
classes-offer-see = See the invitation
classes-join-as = { $role ->
    [assistant] An invitation to assist in
    [instructor] An invitation to teach
   *[learner] An invitation to join
    }
classes-join-seen = What the class's staff will see
classes-staff-see = Staff see your name and email address, and your work in the assigned lessons, also from before you joined: quiz answers, submitted code and its results, and whether you opened hints or solutions.
classes-staff-see-not = They do not see your drafts, your playground, your conversations with the tutor or your other courses.
classes-join-staff = Everyone in the class sees your name, and other staff see your email address.
classes-join = Join the class
classes-decline = No, thanks
classes-join-account = You are signed in as { $email }.
classes-join-other = This invitation was made for { $email }. Join only if that is you: it works once.
classes-join-for = This invitation is for { $email }. You need an account to join.
classes-join-needs-account = You need an account to join.
classes-join-sign-up = Create an account
classes-join-sign-in = I have an account
classes-gone = This invitation does not work

## Refusals

api-not-enrolled = This course's quizzes and exercises are for those in one of its classes. Ask your instructor for an invitation.
api-solution-hidden = Your class hides this solution until your due date.
api-no-attempts-left = You have used all the attempts that your class allows for this.
api-last-instructor = A class needs an instructor. Make someone else one first, or delete the class.
api-class-full = A class holds up to { $limit } members and invitations together.
api-invitation-gone = The link has been used, withdrawn or copied only in part. If you have joined already, the class is among your classes. Otherwise ask your instructor for a new link.
api-departed = You were in this class before. To come back, ask an instructor for a personal invitation.
api-class-ended = This class has ended, and you are one of its learners, so you cannot join its staff.

## The audit log

audit-class-created = Created the class “{ $name }”
audit-class-ended = Ended the class
audit-class-reopened = Reopened the class
audit-class-deleted = Deleted the class “{ $name }”
audit-class-settings = Changed the settings (submissions: { $exercises }; quiz attempts: { $questions }; late penalty: { $penalty }% a day; solutions: { $hidden ->
    [true] hidden
   *[false] open
    })
audit-class-assigned = Assigned { $lesson } (release: { $release }; due: { $due })
audit-class-unassigned = Took { $lesson } off the assignments
audit-class-extended = Extended { $lesson } to { $due }
audit-class-extension-removed = Withdrew the extension for { $lesson }
audit-class-invited = Made or renewed invitations as { $role ->
    [assistant] assistant
    [instructor] instructor
   *[learner] learner
    }: { $count }
audit-class-joined = Joined the class as { $role ->
    [assistant] assistant
    [instructor] instructor
   *[learner] learner
    }
audit-class-left = Left the class
audit-class-removed = Removed from the class
audit-class-role = Changed the role in the class from { $from ->
    [assistant] assistant
    [instructor] instructor
   *[learner] learner
    } to { $to ->
    [assistant] assistant
    [instructor] instructor
   *[learner] learner
    }
