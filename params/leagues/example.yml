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
  X01: {city: Ashby, nickname: Anvils, conference: East, division: Harbor, color: "#209743"}
  X02: {city: Brackwater, nickname: Herons, conference: East, division: Harbor, color: "#7725B1"}
  X03: {city: Cinderfall, nickname: Comets, conference: East, division: Harbor, color: "#7E721B"}
  X04: {city: Dunmere, nickname: Otters, conference: East, division: Harbor, color: "#208397"}
  X05: {city: Eastmarch, nickname: Lanterns, conference: East, division: Harbor, color: "#B12571"}
  X06: {city: Fallowick, nickname: Foxes, conference: East, division: Lakes, color: "#337E1B"}
  X07: {city: Glimmerton, nickname: Pilots, conference: East, division: Lakes, color: "#252097"}
  X08: {city: Harrowgate, nickname: Badgers, conference: East, division: Lakes, color: "#B15425"}
  X09: {city: Ironmoor, nickname: Smiths, conference: East, division: Lakes, color: "#1B7E59"}
  X10: {city: Juniper Bay, nickname: Mariners, conference: East, division: Lakes, color: "#8E2097"}
  X11: {city: Kilnworth, nickname: Potters, conference: East, division: Ridge, color: "#93B125"}
  X12: {city: Larkhaven, nickname: Larks, conference: East, division: Ridge, color: "#1B4C7E"}
  X13: {city: Mistral Point, nickname: Gales, conference: East, division: Ridge, color: "#972038"}
  X14: {city: Northwick, nickname: Elks, conference: East, division: Ridge, color: "#25B132"}
  X15: {city: Oakhollow, nickname: Acorns, conference: East, division: Ridge, color: "#411B7E"}
  X16: {city: Pinecrag, nickname: Lynx, conference: West, division: Desert, color: "#977020"}
  X17: {city: Quillford, nickname: Scribes, conference: West, division: Desert, color: "#25B1AC"}
  X18: {city: Redmarsh, nickname: Cranes, conference: West, division: Desert, color: "#7E1B65"}
  X19: {city: Saltmere, nickname: Tides, conference: West, division: Desert, color: "#569720"}
  X20: {city: Thornfield, nickname: Stags, conference: West, division: Desert, color: "#253CB1"}
  X21: {city: Umberlea, nickname: Moths, conference: West, division: Coast, color: "#7E281B"}
  X22: {city: Vellmont, nickname: Falcons, conference: West, division: Coast, color: "#209753"}
  X23: {city: Wrenport, nickname: Wrens, conference: West, division: Coast, color: "#8925B1"}
  X24: {city: Yarrowdale, nickname: Bees, conference: West, division: Coast, color: "#7D7E1B"}
  X25: {city: Zephyr Cove, nickname: Kites, conference: West, division: Coast, color: "#207497"}
  X26: {city: Amberlin, nickname: Owls, conference: West, division: Plains, color: "#B1255E"}
  X27: {city: Bluestone, nickname: Masons, conference: West, division: Plains, color: "#267E1B"}
  X28: {city: Copperton, nickname: Miners, conference: West, division: Plains, color: "#352097"}
  X29: {city: Driftmoor, nickname: Nomads, conference: West, division: Plains, color: "#B16725"}
  X30: {city: Emberly, nickname: Sparks, conference: West, division: Plains, color: "#1B7E66"}
