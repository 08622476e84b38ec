# The column's voice. docs/column.md says more.
locale: en_US         # of dates and numbers on every page, such as en_GB or de_DE
column:
  person: we          # or I, on every page
  words: 900          # at most. A shorter column drops standing sections as well as stories.
  follow: null        # a team, such as Knicks. It gets a section every week, and its stories count for more.
  favor: []           # kinds of story that count for more, such as [big_night, trade]
  never: []           # kinds that are not told
  team_lines: false   # true adds a line on every team, beyond `words`
