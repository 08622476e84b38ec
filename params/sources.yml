# Where `pressrow data` gets its files.
sources:
  feeds:
    games: https://github.com/sportsdataverse/sportsdataverse-data/releases/download/espn_nba_schedules/nba_schedule_{end_year}.csv
    games_from: 2025-26
    report_list: https://official.nba.com/{season}-nba-officiating-last-two-minute-reports/
    report: https://official.nba.com/l2m/json/{game_id}.json
    reports_from: 2024-25
    crews: https://official.nba.com/wp-json/api/v1/get-game-officials?date={date}
    crews_from: 2025-05-19
    revision_days: 7          # what was fetched within this many days of its game is fetched again
    pause_seconds: 0.5        # between requests
    moves: https://stats.nba.com/js/data/playermovement/NBA_Player_Movement.json    # null leaves them out
    user_agent: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/128.0.0.0 Safari/537.36 pressrow

  # A Parquet file a season for each kind that a build can do without. Set one to null to leave it out.
  extras:
    box_scores:
      address: https://github.com/sportsdataverse/sportsdataverse-data/releases/download/espn_nba_player_boxscores/player_box_{end_year}.parquet
      first: 2023-24
      also: [2012-13]         # which the pinned history lacks
    # A second way to the league's game ids and to crews, for when the league's own host refuses.
    game_ids:
      address: https://github.com/sportsdataverse/sportsdataverse-data/releases/download/nba_crosswalk/nba_schedule_crosswalk_{end_year}.parquet
      first: 2025-26
    crews:
      address: https://github.com/sportsdataverse/sportsdataverse-data/releases/download/nba_stats_officials/officials_{end_year}.parquet
      first: 2025-26
    injuries:
      address: https://github.com/sportsdataverse/sportsdataverse-data/releases/download/nba_stats_injury_report/injury_report_{end_year}.parquet
      first: 2023-24
    whistles:
      address: https://github.com/sportsdataverse/sportsdataverse-data/releases/download/nba_stats_pbp/nba_play_by_play_{end_year}.parquet
      first: 2015-16
      # Only these columns and rows are kept.
      columns: [game_id, action_number, clock, period, team_tricode, player_name, location, description, action_type,
                sub_type]
      rows: {action_type: [Foul, period]}

  # Files at fixed commits, each with its SHA-256. Set a group to null to leave it out.
  history:
    games:
      collector: iceprop/NBA-Evolution
      base: https://raw.githubusercontent.com/iceprop/NBA-Evolution/3ba097efa26903eeed2346a190bef6ad02200d1e/data/raw/
      into: games
      files:
        games_2004-05.csv: 239511cebab276cfe0990b5c983adb502b0d438d48e488c1dbc45959de78cf1c
        games_2005-06.csv: 8ca1cc501dc08dbace6a620f857c97a4a33d17a8dbde25790c631d61d08c1543
        games_2006-07.csv: f21580ec45cbdb4e79d20b255adca7513bca75a3d07f0090b7548a17f579cf2b
        games_2007-08.csv: 1b56f071b8ec02a0cac911c22f87fb656f00fc51efc347e9f60c17ff73ea4cf4
        games_2008-09.csv: f529b44046dd069541b8c86fc3007653349d8adbbedc1dd61d4d222286e0dd8f
        games_2009-10.csv: 731ddad5983606d37308bd30cf715bb411a38c1d169d776fdfb7115d030df5f2
        games_2010-11.csv: 34a5f5e5b04814f93db67e90910e1a75031d884150a007c62976914ea8a1986e
        games_2011-12.csv: 1a94c42181dc129b64069f81fd972edadafadafc30a2b00f70954d7576c3532f
        games_2012-13.csv: e469e1b1571672e4ea653692dffd7139d8ddb9e0dc9dbf87bc998b0a5a541f92
        games_2013-14.csv: 8f6d46812659b6dc319f1d37cd40c0483ef9e1b63399dec4b7641d0972d02644
        games_2014-15.csv: ca7358aefd45312fa358105d785c53d61f4a33722e9f2ccdac2e50452c28b9b9
        games_2015-16.csv: aed0fe9ed23e315f15f59720f836c2700b6a067b49bb52beaab2e7ff14824fe6
        games_2016-17.csv: 4a35ba5218c25a083b8bdb31fe972b70fc7f58b8830cf432535f91dab3f975bd
        games_2017-18.csv: dc9ab3cbf1486065be80309294ce28c1882754c0f07c464cf6056810903e73d4
        games_2018-19.csv: 96c8e58d3cc5f203f2fe90aaf3d11cc622d024109058a4fde55ec52b08e60887
        games_2019-20.csv: a495175be0240a5d381697df4ea2e369fb147a5642506879f9296478c89bfc20
        games_2020-21.csv: 8720762ba2e417520d31642a11c33deb535533670d0cc75f697ea76b0d0f9a22
        games_2021-22.csv: 36135f30c58d56b404c8aed6e9e409376eab0685b24c11225e2a968c0033b7d3
        games_2022-23.csv: d6fcc8b74f8fa87f7066e779c48bdf14a482f4a47c9473e700c6cb2ce9c0fb06
        games_2023-24.csv: 8e1916d83af30e81119245e5048066919f80780fad0700f0d1a8018b576235f2
        games_2024-25.csv: 5f71b2b079032b21e4fd8f3ffc8e51dcb00ad5ef28d94d0f3480a6267e36abb9
    reports:
      collector: atlhawksfanatic/L2M (MIT licence)
      base: https://raw.githubusercontent.com/atlhawksfanatic/L2M/330ab64acf052fbfd7b4b111294e4b835f26799e/0-data/L2M/
      into: reports
      files:
        archive/pdftools_L2M_archive_all.csv: b5bf5d86db596979eecc7acdd05ec93bfe662bc868ec5d53b6403d0b5d8c345d
        2017-18/pdftools_L2M_201718.csv: 5944d99c8cafd5b7c8147abf011bdddc9e2ab8296810eaa293730410a28f8a87
        2018-19/pdftools_L2M_201819_all.csv: a819bc4de983f7bcdd3aa5d7b506a3a0e2ced93209fd6897ad166197f1f11909
        2018-19/scraped_201819.csv: a6ac08c50ef231e26d1136217871cf68419811cddc8f6686c281d2472de59af7
        2019-20/pdftools_L2M_201920_all.csv: 0b2893bf02cff40f79b49ccee84943156ea087f2068186ae1556be0b979ec4ec
        2019-20/scraped_201920.csv: 4ffa54789fb43b3c9703a2653483f6230f0e505edbf4faa815edb40ce693c1d8
        2020-21/scraped_202021.csv: 9a2b70d11c08a4c6b04d4144861b84c5ff76a62956f0d75b17851b83247b0e06
        2021-22/scraped_202122.csv: c41e79d52fe2bcfb44490bbb774950385a32ad10ff54cb54f812c6ec16bc6c9a
        2022-23/scraped_202223.csv: 8402ec566fadf94106ee215fce0b0ed576308a8062712709b65a5b4331264823
        2023-24/scraped_202324.csv: 55206acda63028d809ca221840ea51a189396bd7ac8076fd207be3e1f2568a80
    crews:
      collector: atlhawksfanatic/L2M (MIT licence)
      base: https://raw.githubusercontent.com/atlhawksfanatic/L2M/330ab64acf052fbfd7b4b111294e4b835f26799e/0-data/official_nba/
      into: crews
      files:
        nba_referee_assignments.csv: 1c09dbb32d07dd9e8003e1d6dca78565312668d6e4941ed552e2daa91d197c72
    box_scores:
      collector: jsierrahoopshype/nbareferees
      base: https://raw.githubusercontent.com/jsierrahoopshype/nbareferees/6731e1516921b01c2891f90aa9107784deb91362/source-data/player_logs/
      into: box_scores
      files:
        2004-05_PO.csv.gz: 07048a1af47899d490b988a63a63e6782e30050a7f3f279d301177c7439fed2b
        2004-05_RS.csv.gz: 22ee5b0c8c923694924c28e758e1ecece7c52803d68cae451dabb9c7ff4cc2e9
        2005-06_PO.csv.gz: 54b2f9ed9a29b90aa7613f40163379d1cb63c96cd0c596326cb776c51d50f79d
        2005-06_RS.csv.gz: 7f72db79e38ae78e5b75e9a7d7d947bd3466aab8c7fe241233ab2d71877a57cd
        2006-07_PO.csv.gz: 0d5e78f7818f58b52377ed654e0cfe45a8f02ee80d1c896c7ea7e29a57a8ac21
        2006-07_RS.csv.gz: 699d859d9ed7a47ee07069bac17ce48bb7acc2151d9dbc50632c85911d9ed6dd
        2007-08_PO.csv.gz: 6c4cf87c2112f521fc7ee4ed52f611a7d911deb3b2659fd77405e6906bd74381
        2007-08_RS.csv.gz: 44abcc3cdfc02f0ecec67371a5e05fb2d53ab012fba1145fd0685964ae71f4e4
        2008-09_PO.csv.gz: 5370653ec99c8727670df10278d0921e792e2c7849add7a85f34bd31522135f3
        2008-09_RS.csv.gz: dc6e90e0c15363df80645d0f3483d0da1847aa15c522395f7d06400bb16ae8a3
        2009-10_PO.csv.gz: c0c6ec0f07f6b026c2ab6fc153d814debffc36876e33fee8458205b8672d6ad9
        2009-10_RS.csv.gz: 0b4f8c3623c6ee46aedde21b00d06047a4afe457085a371a96e22d0f20f8305a
        2010-11_PO.csv.gz: d66436bb4939f025f9c1e5a43966406d2a933cdfd440243f7cfc20bf0e27c61a
        2010-11_RS.csv.gz: 19c24be693124d511b1e1519b8c1ccd817a88337d3baf21388e7fd4ed48640bc
        2011-12_PO.csv.gz: 2d15ff5ce6a1dde17d3bc5f703b82e4e2eb6fc5fe318ba09009efd4ac3c7d175
        2011-12_RS.csv.gz: 97ed90add42e299d9eed836a43257bf5865d8b36182f9113485e2f04784b9437
        2013-14_PO.csv.gz: 224661650806b6ce4ea85b01d27ce1d3bcc2ac833f7f997f3186d17f080e70cc
        2013-14_RS.csv.gz: 1d420ed581db07459de2ea60608349322ee4a6063f1bb018e0a0887c7e3d227c
        2014-15_PO.csv.gz: 4f5a5755aab839e29f9dd95d3bed8a0dfd32d604b7b6f030818e2ee4d7017134
        2014-15_RS.csv.gz: 7c5d09c8b73c9e2458706b2bba14bd4c2a3af3f3cfa5b3f2b76ad2aec979845c
        2015-16_PO.csv.gz: 72e6328ade91bece13453e97d8c2a21a616aea0083d37076067222d238114078
        2015-16_RS.csv.gz: ef4ea64f1ec4b6d34d30fdd3140415ac24fb0c26216fbfad0ffe500d7a33358d
        2016-17_PO.csv.gz: 9c1a04350021aa9f03384ed17cb2abe76223547ad1e9301380422f46d37bd7a0
        2016-17_RS.csv.gz: 82da75035d72c45dd14add7bf79a90992fc9185e2dc079be957878a3d36c4cbb
        2017-18_PO.csv.gz: 358dd06e13b1be6463e3338af505c7838aee008656f8163550de5c8bc62ecc38
        2017-18_RS.csv.gz: f2dd9194f1162e1b64f0834f26c590bf258540a9be9d64206bdc94bfed97524d
        2018-19_PO.csv.gz: 3aa1b9e001b1ade0f424d07a251e72ef07cbf1c139b01c862b0980a5a41be7dd
        2018-19_RS.csv.gz: d8b1f374597c26f74b02bd264fbf631780096efe29ecddf77884d9a00235e1fb
        2019-20_PI.csv.gz: a189562c5f1e069d2eca4c4addc856fbfee3f7a97bfbaa3152b833c21294308a
        2019-20_PO.csv.gz: b8a2dac4b25e247da8f0d426800265f4e643121fd2e7d92bc672597f8f83f980
        2019-20_RS.csv.gz: 5d724f7869cec32b488038af54d0697f404ddf6014c8df5e08070ad00e913226
        2020-21_PI.csv.gz: ab359f23505ef48e303edc1d50b967d2aa9a8f0fc094c5c0912835c88560511c
        2020-21_PO.csv.gz: 5218c3d8d7d160306768d3ee032d4123608048f14c149da522bafcc100c72178
        2020-21_RS.csv.gz: 402d92475f94098c2140f930dea1de97c17727c03e1eae822c04e6d75cfdea56
        2021-22_PI.csv.gz: f4be97d2e49ae0760b7fac165b586acd21f1099537b6de58ffe6779c46b6f12e
        2021-22_PO.csv.gz: 7ddc8818215a354b7a778e77f80a8ba0e3ee6650942b57cb3c6179d0c03ae851
        2021-22_RS.csv.gz: c15044bd4c914a8dc7e47fa2047c4f59ef7171c5a3518fb6af9dacd51f9deb2c
        2022-23_PI.csv.gz: 7e9dcbc78b2dd404b1c7a802256ad31c0f571f66a3ee9c141a4d116a88ce6aad
        2022-23_PO.csv.gz: 9830179acf31c79352a5ff436d66db93cb1c8e07d63506448e534b0df1444800
        2022-23_RS.csv.gz: 4a7facd415a65d585cc7a51e0de2aed7f2db64543ced6bd07983e5a5c5a0b25e

  # Kept in a hidden folder, so that a weekly edition does not read them.
  articles:
    referees:
      collector: jntrcs/Last2MinuteReports
      base: https://raw.githubusercontent.com/jntrcs/Last2MinuteReports/ccb05a312324d900839cd48d65f92730aabb2cc4/
      into: .articles/referees
      files:
        GameReports.csv: 833f9fb7207c4501f5c6392c53d4edf1cfa4ab210b892edbc4cb6e7de7b0fe83
        AllRefsAllGames.csv: 44cb76beb791a4b5d229966d2adb7e3c17662f53da6e7868256dc7efe147a48c
    teams:
      collector: jorgegil96/NBAunofficialchampions
      base: https://raw.githubusercontent.com/jorgegil96/NBAunofficialchampions/10cfe8e430f0b840aef09b90ec8294c04afc7f8c/data/
      into: .articles/teams
      files:
        leagues_NBA_2003_games_games.csv: f224bad741ebf43baf5de3801f66342ed1bc6db16f3dc78b484d33aaf02f3656
