# The NBA. A season is named here by the year in which it starts.
name: NBA
timezone: America/New_York
games_per_team: 82
game_minutes: 48
overtime_minutes: 5
lowest_score: 18              # anything less is a typing slip or a file cut short
highest_score: 200
season_ends: "07-31"          # month and day; "12-31" for a league that plays within a calendar year
id_prefix: "00"
doubleheaders: false

playoffs_from: 2015           # seeded by record alone; earlier seasons get no odds
play_in_from: 2020
whole_overtimes_through: 2016-05-09   # until then a report covered all five minutes of an overtime
close_game_points: 3          # a game that ends this close is due a report...
close_game_from: 2017         # ...from this season
week_players_agreement: {share: 0.83, seasons: 2013-16}   # how often the league's players of the week were in our first five
awards: {since: 2023, games: 65, minutes: 20}   # an MVP needs this many games, of this many minutes

# Calendars give the stage of games in files that state none, and say what must have been played by a date.
# A season that is not listed is held to the nearest that is, give or take a week.
# From `cup_knockouts` to `cup_final`, results decide who plays whom, so an earlier edition does not know those games.
seasons:
  1998: {opens: 1999-02-05, regular_ends: 1999-05-05, games_per_team: 50}
  2002: {opens: 2002-10-29, regular_ends: 2003-04-16, pauses: [[2003-02-07, 2003-02-10]]}
  2003: {opens: 2003-10-28, regular_ends: 2004-04-14, pauses: [[2004-02-13, 2004-02-16]]}
  2004: {opens: 2004-11-02, regular_ends: 2005-04-20, pauses: [[2005-02-18, 2005-02-21]]}
  2005: {opens: 2005-11-01, regular_ends: 2006-04-19, pauses: [[2006-02-17, 2006-02-20]]}
  2006: {opens: 2006-10-31, regular_ends: 2007-04-18, pauses: [[2007-02-16, 2007-02-19]]}
  2007: {opens: 2007-10-30, regular_ends: 2008-04-16, pauses: [[2008-02-15, 2008-02-18]]}
  2008: {opens: 2008-10-28, regular_ends: 2009-04-15, pauses: [[2009-02-13, 2009-02-16]]}
  2009: {opens: 2009-10-27, regular_ends: 2010-04-14, pauses: [[2010-02-12, 2010-02-15]]}
  2010: {opens: 2010-10-26, regular_ends: 2011-04-13, pauses: [[2011-02-18, 2011-02-21]]}
  2011: {opens: 2011-12-25, regular_ends: 2012-04-26, games_per_team: 66, pauses: [[2012-02-24, 2012-02-27]]}
  2012: {opens: 2012-10-30, regular_ends: 2013-04-17, pauses: [[2013-02-15, 2013-02-18]], cancelled: 1}
  2013: {opens: 2013-10-29, regular_ends: 2014-04-16, pauses: [[2014-02-14, 2014-02-17]]}
  2014: {opens: 2014-10-28, regular_ends: 2015-04-15, pauses: [[2015-02-13, 2015-02-18]]}
  2015: {opens: 2015-10-27, regular_ends: 2016-04-13, pauses: [[2016-02-12, 2016-02-17]]}
  2016: {opens: 2016-10-25, regular_ends: 2017-04-12, pauses: [[2017-02-17, 2017-02-22]]}
  2017: {opens: 2017-10-17, regular_ends: 2018-04-11, pauses: [[2018-02-16, 2018-02-21]]}
  2018: {opens: 2018-10-16, regular_ends: 2019-04-10, pauses: [[2019-02-15, 2019-02-20]]}
  2019: {opens: 2019-10-22, regular_ends: 2020-08-14, play_in_days: 1, ends: 2020-10-11, neutral_from: 2020-07-30,
         cut_short: 2020-03-12, pauses: [[2020-02-14, 2020-02-19], [2020-03-12, 2020-07-29], [2020-08-26, 2020-08-28]]}
  2020: {opens: 2020-12-22, regular_ends: 2021-05-16, games_per_team: 72, pauses: [[2021-03-05, 2021-03-09]]}
  2021: {opens: 2021-10-19, regular_ends: 2022-04-10, pauses: [[2022-02-18, 2022-02-23]]}
  2022: {opens: 2022-10-18, regular_ends: 2023-04-09, pauses: [[2023-02-17, 2023-02-22]]}
  2023: {opens: 2023-10-24, regular_ends: 2024-04-14, pauses: [[2024-02-16, 2024-02-21]],
         cup_groups_end: 2023-11-28, cup_knockouts: 2023-12-04, cup_final: 2023-12-09}
  2024: {opens: 2024-10-22, regular_ends: 2025-04-13, pauses: [[2025-02-14, 2025-02-18]],
         cup_groups_end: 2024-12-03, cup_knockouts: 2024-12-10, cup_final: 2024-12-17}
  2025: {opens: 2025-10-21, regular_ends: 2026-04-12, pauses: [[2026-02-13, 2026-02-18]],
         cup_groups_end: 2025-11-28, cup_knockouts: 2025-12-09, cup_final: 2025-12-16}
  2026: {opens: 2026-10-20, regular_ends: 2027-04-11, pauses: [[2027-02-19, 2027-02-24]],
         cup_groups_end: 2026-11-27, cup_knockouts: 2026-12-04, cup_final: 2026-12-11}

teams:
  ATL: {id: 1610612737, color: "#E03A3E", city: Atlanta, nickname: Hawks, conference: East, division: Southeast}
  BOS: {id: 1610612738, color: "#007A33", city: Boston, nickname: Celtics, conference: East, division: Atlantic}
  BKN: {id: 1610612751, color: "#000000", city: Brooklyn, nickname: Nets, conference: East, division: Atlantic, aliases: [BRK, NJN, NJ],
        formerly: [{city: New Jersey, nickname: Nets, through: 2011}]}
  CHA: {id: 1610612766, color: "#00788C", city: Charlotte, nickname: Hornets, conference: East, division: Southeast, aliases: [CHO, CHH],
        formerly: [{city: Charlotte, nickname: Hornets, through: 2001},
                   {city: Charlotte, nickname: Bobcats, through: 2013}]}
  CHI: {id: 1610612741, color: "#CE1141", city: Chicago, nickname: Bulls, conference: East, division: Central}
  CLE: {id: 1610612739, color: "#860038", city: Cleveland, nickname: Cavaliers, conference: East, division: Central, aliases: [Cavs]}
  DAL: {id: 1610612742, color: "#00538C", city: Dallas, nickname: Mavericks, conference: West, division: Southwest, aliases: [Mavs]}
  DEN: {id: 1610612743, color: "#0E2240", city: Denver, nickname: Nuggets, conference: West, division: Northwest, altitude: true}
  DET: {id: 1610612765, color: "#C8102E", city: Detroit, nickname: Pistons, conference: East, division: Central}
  GSW: {id: 1610612744, color: "#1D428A", city: Golden State, nickname: Warriors, conference: West, division: Pacific, aliases: [GS]}
  HOU: {id: 1610612745, color: "#CE1141", city: Houston, nickname: Rockets, conference: West, division: Southwest}
  IND: {id: 1610612754, color: "#FDBB30", city: Indiana, nickname: Pacers, conference: East, division: Central}
  LAC: {id: 1610612746, color: "#C8102E", city: Los Angeles, nickname: Clippers, conference: West, division: Pacific, aliases: [LA Clippers]}
  LAL: {id: 1610612747, color: "#552583", city: Los Angeles, nickname: Lakers, conference: West, division: Pacific, aliases: [LA Lakers]}
  MEM: {id: 1610612763, color: "#5D76A9", city: Memphis, nickname: Grizzlies, conference: West, division: Southwest, aliases: [VAN],
        formerly: [{city: Vancouver, nickname: Grizzlies, through: 2000}]}
  MIA: {id: 1610612748, color: "#98002E", city: Miami, nickname: Heat, conference: East, division: Southeast}
  MIL: {id: 1610612749, color: "#00471B", city: Milwaukee, nickname: Bucks, conference: East, division: Central}
  MIN: {id: 1610612750, color: "#236192", city: Minnesota, nickname: Timberwolves, conference: West, division: Northwest, aliases: [Wolves]}
  NOP: {id: 1610612740, color: "#85714D", city: New Orleans, nickname: Pelicans, conference: West, division: Southwest, joined: 2002,
        aliases: ["NO", NOH, NOK],
        formerly: [{city: New Orleans, nickname: Hornets, through: 2004},
                   {city: New Orleans/Oklahoma City, nickname: Hornets, through: 2006},
                   {city: New Orleans, nickname: Hornets, through: 2012}]}
  NYK: {id: 1610612752, color: "#F58426", city: New York, nickname: Knicks, conference: East, division: Atlantic, aliases: [NY]}
  OKC: {id: 1610612760, color: "#007AC1", city: Oklahoma City, nickname: Thunder, conference: West, division: Northwest, aliases: [SEA, Sonics],
        formerly: [{city: Seattle, nickname: SuperSonics, through: 2007}]}
  ORL: {id: 1610612753, color: "#0077C0", city: Orlando, nickname: Magic, conference: East, division: Southeast}
  PHI: {id: 1610612755, color: "#006BB6", city: Philadelphia, nickname: 76ers, conference: East, division: Atlantic, aliases: [Sixers]}
  PHX: {id: 1610612756, color: "#E56020", city: Phoenix, nickname: Suns, conference: West, division: Pacific, aliases: [PHO]}
  POR: {id: 1610612757, color: "#E03A3E", city: Portland, nickname: Trail Blazers, conference: West, division: Northwest, aliases: [Blazers]}
  SAC: {id: 1610612758, color: "#5A2D81", city: Sacramento, nickname: Kings, conference: West, division: Pacific}
  SAS: {id: 1610612759, color: "#8A8D8F", city: San Antonio, nickname: Spurs, conference: West, division: Southwest, aliases: [SA]}
  TOR: {id: 1610612761, color: "#CE1141", city: Toronto, nickname: Raptors, conference: East, division: Atlantic}
  UTA: {id: 1610612762, color: "#4E008E", city: Utah, nickname: Jazz, conference: West, division: Northwest, altitude: true, aliases: [UTAH]}
  WAS: {id: 1610612764, color: "#002B5C", city: Washington, nickname: Wizards, conference: East, division: Southeast, aliases: [WSH, WSB],
        formerly: [{city: Washington, nickname: Bullets, through: 1996}]}
