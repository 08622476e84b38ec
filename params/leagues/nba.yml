# The NBA. A season is named here by the year in which it starts.
name: NBA
timezone: America/New_York
games_per_team: 82
game_minutes: 48
overtime_minutes: 5
lowest_score: 20              # anything less is a typing slip or a file cut short

playoffs_from: 2015           # seeded by record alone; earlier seasons get no odds
play_in_from: 2020
whole_overtimes_through: 2016-05-09   # until then a report covered all five minutes of an overtime
close_game_points: 3          # a game that ends this close is due a report...
close_game_from: 2017         # ...from this season

# Calendars give the stage of games in files that state none. A season not listed is worked out from its games.
seasons:
  2002: {opens: 2002-10-29, regular_ends: 2003-04-16}
  2003: {opens: 2003-10-28, regular_ends: 2004-04-14}
  2004: {opens: 2004-11-02, regular_ends: 2005-04-20}
  2005: {opens: 2005-11-01, regular_ends: 2006-04-19}
  2006: {opens: 2006-10-31, regular_ends: 2007-04-18}
  2007: {opens: 2007-10-30, regular_ends: 2008-04-16}
  2008: {opens: 2008-10-28, regular_ends: 2009-04-15}
  2009: {opens: 2009-10-27, regular_ends: 2010-04-14}
  2010: {opens: 2010-10-26, regular_ends: 2011-04-13}
  2011: {opens: 2011-12-25, regular_ends: 2012-04-26, games_per_team: 66}
  2012: {opens: 2012-10-30, regular_ends: 2013-04-17}
  2013: {opens: 2013-10-29, regular_ends: 2014-04-16}
  2014: {opens: 2014-10-28, regular_ends: 2015-04-15}
  2015: {opens: 2015-10-27, regular_ends: 2016-04-13}
  2016: {opens: 2016-10-25, regular_ends: 2017-04-12}
  2017: {opens: 2017-10-17, regular_ends: 2018-04-11}
  2018: {opens: 2018-10-16, regular_ends: 2019-04-10}
  2019: {opens: 2019-10-22, regular_ends: 2020-08-14, play_in_days: 1, ends: 2020-10-11, neutral_from: 2020-07-30,
         cut_short: 2020-03-12}
  2020: {opens: 2020-12-22, regular_ends: 2021-05-16, games_per_team: 72}
  2021: {opens: 2021-10-19, regular_ends: 2022-04-10}
  2022: {opens: 2022-10-18, regular_ends: 2023-04-09}
  2023: {opens: 2023-10-24, regular_ends: 2024-04-14, cup_final: 2023-12-09}
  2024: {opens: 2024-10-22, regular_ends: 2025-04-13, cup_final: 2024-12-17}
  2025: {opens: 2025-10-21, regular_ends: 2026-04-12, cup_final: 2025-12-16}
  2026: {opens: 2026-10-20, regular_ends: 2027-04-11, cup_final: 2026-12-11}

teams:
  ATL: {city: Atlanta, nickname: Hawks, conference: East, division: Southeast}
  BOS: {city: Boston, nickname: Celtics, conference: East, division: Atlantic}
  BKN: {city: Brooklyn, nickname: Nets, conference: East, division: Atlantic, aliases: [BRK, NJN, NJ],
        formerly: [{city: New Jersey, nickname: Nets, through: 2011}]}
  CHA: {city: Charlotte, nickname: Hornets, conference: East, division: Southeast, aliases: [CHO, CHH],
        formerly: [{city: Charlotte, nickname: Hornets, through: 2001},
                   {city: Charlotte, nickname: Bobcats, through: 2013}]}
  CHI: {city: Chicago, nickname: Bulls, conference: East, division: Central}
  CLE: {city: Cleveland, nickname: Cavaliers, conference: East, division: Central, aliases: [Cavs]}
  DAL: {city: Dallas, nickname: Mavericks, conference: West, division: Southwest, aliases: [Mavs]}
  DEN: {city: Denver, nickname: Nuggets, conference: West, division: Northwest, altitude: true}
  DET: {city: Detroit, nickname: Pistons, conference: East, division: Central}
  GSW: {city: Golden State, nickname: Warriors, conference: West, division: Pacific, aliases: [GS]}
  HOU: {city: Houston, nickname: Rockets, conference: West, division: Southwest}
  IND: {city: Indiana, nickname: Pacers, conference: East, division: Central}
  LAC: {city: Los Angeles, nickname: Clippers, conference: West, division: Pacific, aliases: [LA Clippers]}
  LAL: {city: Los Angeles, nickname: Lakers, conference: West, division: Pacific, aliases: [LA Lakers]}
  MEM: {city: Memphis, nickname: Grizzlies, conference: West, division: Southwest, aliases: [VAN],
        formerly: [{city: Vancouver, nickname: Grizzlies, through: 2000}]}
  MIA: {city: Miami, nickname: Heat, conference: East, division: Southeast}
  MIL: {city: Milwaukee, nickname: Bucks, conference: East, division: Central}
  MIN: {city: Minnesota, nickname: Timberwolves, conference: West, division: Northwest, aliases: [Wolves]}
  NOP: {city: New Orleans, nickname: Pelicans, conference: West, division: Southwest, joined: 2002, aliases: ["NO", NOH, NOK],
        formerly: [{city: New Orleans, nickname: Hornets, through: 2004},
                   {city: New Orleans/Oklahoma City, nickname: Hornets, through: 2006},
                   {city: New Orleans, nickname: Hornets, through: 2012}]}
  NYK: {city: New York, nickname: Knicks, conference: East, division: Atlantic, aliases: [NY]}
  OKC: {city: Oklahoma City, nickname: Thunder, conference: West, division: Northwest, aliases: [SEA, Sonics],
        formerly: [{city: Seattle, nickname: SuperSonics, through: 2007}]}
  ORL: {city: Orlando, nickname: Magic, conference: East, division: Southeast}
  PHI: {city: Philadelphia, nickname: 76ers, conference: East, division: Atlantic, aliases: [Sixers]}
  PHX: {city: Phoenix, nickname: Suns, conference: West, division: Pacific, aliases: [PHO]}
  POR: {city: Portland, nickname: Trail Blazers, conference: West, division: Northwest, aliases: [Blazers]}
  SAC: {city: Sacramento, nickname: Kings, conference: West, division: Pacific}
  SAS: {city: San Antonio, nickname: Spurs, conference: West, division: Southwest, aliases: [SA]}
  TOR: {city: Toronto, nickname: Raptors, conference: East, division: Atlantic}
  UTA: {city: Utah, nickname: Jazz, conference: West, division: Northwest, altitude: true, aliases: [UTAH]}
  WAS: {city: Washington, nickname: Wizards, conference: East, division: Southeast, aliases: [WSH, WSB],
        formerly: [{city: Washington, nickname: Bullets, through: 1996}]}
