# The example league. Fiction: these teams, their referees and their games do not exist.
name: Example League
simulated: true
timezone: UTC
games_per_team: 82
game_minutes: 48
season_ends: "07-31"
playoffs_from: 2000
play_in_from: 2000

teams:
  X01: {city: Ashby, nickname: Anvils, conference: East, division: Harbor}
  X02: {city: Brackwater, nickname: Herons, conference: East, division: Harbor}
  X03: {city: Cinderfall, nickname: Comets, conference: East, division: Harbor}
  X04: {city: Dunmere, nickname: Otters, conference: East, division: Harbor}
  X05: {city: Eastmarch, nickname: Lanterns, conference: East, division: Harbor}
  X06: {city: Fallowick, nickname: Foxes, conference: East, division: Lakes}
  X07: {city: Glimmerton, nickname: Pilots, conference: East, division: Lakes}
  X08: {city: Harrowgate, nickname: Badgers, conference: East, division: Lakes}
  X09: {city: Ironmoor, nickname: Smiths, conference: East, division: Lakes}
  X10: {city: Juniper Bay, nickname: Mariners, conference: East, division: Lakes}
  X11: {city: Kilnworth, nickname: Potters, conference: East, division: Ridge}
  X12: {city: Larkhaven, nickname: Larks, conference: East, division: Ridge}
  X13: {city: Mistral Point, nickname: Gales, conference: East, division: Ridge}
  X14: {city: Northwick, nickname: Elks, conference: East, division: Ridge}
  X15: {city: Oakhollow, nickname: Acorns, conference: East, division: Ridge}
  X16: {city: Pinecrag, nickname: Lynx, conference: West, division: Desert}
  X17: {city: Quillford, nickname: Scribes, conference: West, division: Desert}
  X18: {city: Redmarsh, nickname: Cranes, conference: West, division: Desert}
  X19: {city: Saltmere, nickname: Tides, conference: West, division: Desert}
  X20: {city: Thornfield, nickname: Stags, conference: West, division: Desert}
  X21: {city: Umberlea, nickname: Moths, conference: West, division: Coast}
  X22: {city: Vellmont, nickname: Falcons, conference: West, division: Coast}
  X23: {city: Wrenport, nickname: Wrens, conference: West, division: Coast}
  X24: {city: Yarrowdale, nickname: Bees, conference: West, division: Coast}
  X25: {city: Zephyr Cove, nickname: Kites, conference: West, division: Coast}
  X26: {city: Amberlin, nickname: Owls, conference: West, division: Plains}
  X27: {city: Bluestone, nickname: Masons, conference: West, division: Plains}
  X28: {city: Copperton, nickname: Miners, conference: West, division: Plains}
  X29: {city: Driftmoor, nickname: Nomads, conference: West, division: Plains}
  X30: {city: Emberly, nickname: Sparks, conference: West, division: Plains}
