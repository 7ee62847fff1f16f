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
