city: Dunmere
