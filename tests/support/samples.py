"""A small file in each layout, constructed from its documented columns. Every game, call and referee is invented."""

import json

GAMES = """date,home,away,home_score,away_score,overtimes
2024-11-05,Boston Celtics,Utah Jazz,101,99,0
2024-11-14,Miami Heat,Brooklyn Nets,110,117,1
2024-11-25,Utah Jazz,Miami Heat,88,120,0
2024-11-29,Brooklyn Nets,Boston Celtics,,,
"""

GAME_LAYOUTS = {
    "games.csv": GAMES,
    "reference_new.csv": """Date,Start (ET),Visitor/Neutral,PTS,Home/Neutral,PTS,,,Attend.,Arena,Notes
Tue Nov 5 2024,7:30p,Utah Jazz,99,Boston Celtics,101,Box Score,,1000,Hall,
Thu Nov 14 2024,7:30p,Brooklyn Nets,117,Miami Heat,110,Box Score,OT,1000,Hall,
Mon Nov 25 2024,9:00p,Miami Heat,120,Utah Jazz,88,Box Score,,1000,Hall,
Fri Nov 29 2024,7:00p,Boston Celtics,,Brooklyn Nets,,,,,Hall,
""",
    "reference_old.csv": """
Date,,Visitor/Neutral,PTS,Home/Neutral,PTS,,Notes
Tue Nov 5 2024,Box Score,Utah Jazz,99,Boston Celtics,101,,
Thu Nov 14 2024,Box Score,Brooklyn Nets,117,Miami Heat,110,OT,
Date,,Visitor/Neutral,PTS,Home/Neutral,PTS,,Notes
Mon Nov 25 2024,Box Score,Miami Heat,120,Utah Jazz,88,,
Fri Nov 29 2024,,Boston Celtics,,Brooklyn Nets,,,
""",
    "log.csv": """SEASON_ID,TEAM_ABBREVIATION,GAME_ID,GAME_DATE,MATCHUP,MIN,PTS
22024,BOS,0022409001,2024-11-05,BOS vs. UTA,239,101
22024,UTA,0022409001,2024-11-05,UTA @ BOS,241,99
22024,BKN,0022409002,2024-11-14,BKN @ MIA,264,117
22024,MIA,0022409002,2024-11-14,MIA vs. BKN,265,110
22024,UTA,0022409003,2024-11-25,UTA vs. MIA,240,88
22024,MIA,0022409003,2024-11-25,MIA @ UTA,240,120
22024,BKN,0022409004,2024-11-29,BKN vs. BOS,,
22024,BOS,0022409004,2024-11-29,BOS @ BKN,,
12024,BOS,0012409001,2024-10-05,BOS vs. ZZZ,240,130
22024,MNE,2022409001,2024-11-20,MNE vs. LIN,240,105
""",
    "espn.csv": """id,date,season,season_type,neutral_site,status_period,status_type_name,status_type_completed,notes_headline,home_display_name,home_score,away_display_name,away_score
901,2024-11-06T00:30Z,2025,2,FALSE,4,STATUS_FINAL,TRUE,,Boston Celtics,101,Utah Jazz,99
902,2024-11-15T00:30Z,2025,2,FALSE,5,STATUS_FINAL,TRUE,,Miami Heat,110,Brooklyn Nets,117
903,2024-11-26T02:00Z,2025,2,FALSE,4,STATUS_FINAL,TRUE,,Utah Jazz,88,Miami Heat,120
904,2024-11-30T00:00Z,2025,2,FALSE,0,STATUS_SCHEDULED,FALSE,,Brooklyn Nets,0,Boston Celtics,0
905,2024-11-20T00:00Z,2025,2,FALSE,0,STATUS_POSTPONED,FALSE,,Miami Heat,0,Utah Jazz,0
906,2025-02-17T01:00Z,2025,2,TRUE,1,STATUS_FINAL,TRUE,NBA All-Star Game,Team Red,41,Team Blue,25
907,2025-04-20T01:00Z,2025,3,FALSE,0,STATUS_SCHEDULED,FALSE,,Boston Celtics,0,TBD,0
""",  # noqa: E501
}

WINNER_FIRST = """team1_name,team1_score,team2_name,team2_score,location,nOT,game_length
Boston Celtics,101,Utah Jazz,99,Boston,0,48
New Jersey Nets,117,Miami Heat,110,Miami,1,53
Los Angeles Lakers,95,Los Angeles Clippers,90,Los Angeles,0,48
"""

CALLS = [
    ("Q4", "01:41.2", "Foul: Personal", "Al Pivot", "Bo Wing", "CNC", "Fine."),
    ("Q4", "00:58.0", "Foul: Shooting", "Al Pivot", "Bo Wing", "INC", "Wing&apos;s arm is hit."),
    ("Q4", "00:58.0", "Foul: Shooting", "Al Pivot", "Bo Wing", "INC", "Wing&apos;s arm is hit."),
    ("Q5", "01:10.5", "Turnover: Traveling", "Bo Wing", "", "IC", "Two steps."),
    ("Q5", "00:30.0", "Foul: Loose Ball", "Cy Post", "Bo Wing", "", "Not visible."),
]
CREW = ["Ann Ames", "Bob Boyd", "Cal Cruz"]


def league_json(game_id="0022409002", day="2024-11-14", home="Heat", away="Nets", calls=CALLS):
    keys = ["PeriodName", "PCTime", "CallType", "CP", "DP", "CallRatingName", "Comment"]
    game = {"GameId": game_id, "GameDate": f"{day}T19:30:00", "Home_team": home, "Away_team": away}
    return json.dumps(
        {"game": [game], "l2m": [dict(zip(keys, call, strict=True)) for call in calls]}, indent=1
    )


def _rows(header, suffix):
    return header + "\n" + "".join(f"{','.join(call)},{suffix}\n" for call in CALLS)


SCRAPED = "period,time,call_type,committing,disadvantaged,decision,comments"
REPORT_LAYOUTS = {
    "report.json": league_json(),
    "league.csv": _rows(
        "PeriodName,PCTime,CallType,CP,DP,CallRatingName,Comment,game_id", "0022409002"
    ),
    "scraped.csv": _rows(
        f"{SCRAPED},game_id,game_date,away_team,home_team",
        'gameId=0022409002,"November 14, 2024",Nets,Heat',
    ),
    "from_pdf.csv": _rows(
        f"{SCRAPED},file,game_date,away_team,home_team", 'a.pdf,"Nov 14, 2024",Nets,Heat'
    ),
}
COMBINED = _rows(
    f"{SCRAPED},gid,date,season,away_team,home_team,OFFICIAL_1,OFFICIAL_2,OFFICIAL_3,OFFICIAL_4,OFFICIAL_ID_1,OFFICIAL_ID_2,OFFICIAL_ID_3",
    "0022409002,2024-11-14,2025,Nets,Heat,Ann Ames,Bob Boyd,Cal Cruz,NA,1,2,3",
)
REPORTS = """date,minutes,bad_calls,referee_1,referee_2,referee_3
2024-11-14,4,3,Ann Ames,Bob Boyd,Cal Cruz
2024-11-25,2,0,Ann Ames,Dee Dunn,Cal Cruz
"""


def assignments_json(game_id="0022409002", day="11/14/2024", home="MIA", away="BKN"):
    row = {"game_id": game_id, "game_date": day, "home_team_abbr": home, "away_team_abbr": away}
    for seat, name in enumerate([*CREW, "Dee Dunn"], start=1):
        row |= {f"official{seat}": name, f"official{seat}_code": seat}
    return json.dumps({"nba": {"Table": {"rows": [row]}}, "gl": {"Table": {"rows": []}}}, indent=1)


WIDE = (
    "game_id,game_date,home_team_abbr,away_team_abbr,"
    "official1,official1_code,official2,official2_code,official3,official3_code,official4\n"
)
CREW_LAYOUTS = {
    "crews.json": assignments_json(),
    "wide.csv": WIDE + "0022409002,11/14/2024,MIA,BKN,Ann Ames,1,Bob Boyd,2,Cal Cruz,3,Dee Dunn\n",
    "long.csv": (
        "game_id,Position,Ref\n"
        + "".join(
            f"0022409002,official{n},{name}\n" for n, name in enumerate([*CREW, "Dee Dunn"], 1)
        )
    ),
    "box_score.csv": (
        "GAME_ID,OFFICIAL_ID,FIRST_NAME,LAST_NAME\n"
        + "".join(f"22409002,{n},{name.replace(' ', ',')}\n" for n, name in enumerate(CREW, 1))
    ),
}
