# What the words in a column mean: each meaning, and a regular expression that is looked for in the cell. The first that
# is found decides. The cell is in lower case and, unless it is a status, has no spaces or punctuation.
words:
  stage:
    regular: ^regular(season)?$
    play_in: ^playin(tournament)?$
    playoffs: ^(playoffs?|postseason|finalfour)$
    cup_final: ^cupfinal$
    exhibition: ^(preseason|exhibition|allstar(game)?)$

  phase:      # a stage in a feed's words, or ESPN's code for it
    regular: ^(regular(season)?|2)$
    play_in: ^(playin(tournament)?|5)$
    playoffs: ^(playoffs?|postseason|finalfour|3)$
    cup_final: ^(cupfinal|cc)$
    exhibition: ^(preseason|exhibition|allstar(game)?|1|4)$

  floor:      # of a stage or phase
    neutral: ^finalfour$

  status:     # only a final score counts. A note that begins as `called_off`, or is just `under_way`, is a status too
    called_off: postpon|cancel|suspend|ppd|abandon|forfeit
    under_way: half.?time|in.?progress|in.?play|\blive
    not_over: \bnot\b|unplayed|incomplete
    final: final|complete|finish|closed|played|ended|full.?time|^(f|ft|aot|post|done|over|result|3)\b|^\d?ot$
    to_come: sched|upcoming|fixture|delay|tb[ad]|^(pre|pregame|ns|1)$
    clock: half|end|q\d|\dq|qtr|quarter|period|\d(st|nd|rd|th)|\d:\d|^(ht|in|2)$

  flag:       # for `neutral` and `completed`. 10 and 00 are what is left of 1,0 and 0,0
    "yes": ^(true|t|yes|y|1|10|x|neutral)$
    "no": ^(false|f|no|n|0|00)$

  grade:      # of a call. IC and INC are bad calls
    IC: ^ic$
    INC: ^(inc|nci)$
    CC: ^cc$
    CNC: ^(cnc|ncc)$
    undetectable: ^undetectable$

  position:   # an official's seat in the crew. The fourth is the alternate
    "1": ^(crewchief|[a-z]*1)$
    "2": ^(referee|[a-z]*2)$
    "3": ^(umpire|[a-z]*3)$
    "4": ^(alternate|[a-z]*4)$

  foul:       # its sub-type in play-by-play
    technical: ^(double|taunting|hanging)?technical     # for conduct, and not for delay or three seconds
    take: take
    shooting: ^shooting
    personal: ^personal
    offensive: ^offensive
    loose_ball: ^looseball

  foul_code:  # the same, by the number in PlayByPlayV2
    technical: ^(11|13|16|19)$
    take: ^(28|31)$
    shooting: ^(2|29)$
    personal: ^(1|27)$
    offensive: ^(4|26)$
    loose_ball: ^3$
    double: ^10$

  listing:    # a player's status on an injury report
    Out: ^(out|o$|inactive|ruledout|suspended)
    Doubtful: ^(doubtful|d)$
    Questionable: ^(questionable|q|gtd|gametimedecision|daytoday|dtd)$
    Probable: ^(probable|p)$
    Available: ^(available|active|cleared|fit)$

  cause:      # of a listing, from its reason. Any other is an ordinary injury
    unsubmitted: ^notyetsubmitted$
    minors: gleague
    away: notwithteam|tradepending|coachsdecision|ineligible
    brief: ^rest|rest$|personal|suspen|concussion
    season: (torn|tear|surgery|repair|rupture|reconstruct).*(acl|achilles)|(acl|achilles).*(torn|tear|surgery|repair|rupture|reconstruct)|thrombosis|outfor(the)?season
    slight: management|maintenance|recondition
    long: surg|fractur|tear|torn|repair|ruptur|broken|stress|procedure|ectomy|dislocat|hernia|recovery|rehab
    light: sore|contusion|tight|spasm|pain|migraine|illness$|covid$

  move:       # its kind
    trade: trade
    claim: claim|awardonwaivers
    waiver: waive|release|cut|retire|buyout|boughtout
    conversion: conver
    extension: exten
    ten_day: 10day|tenday
    two_way: twoway
    signing: sign|freeagen|draft
