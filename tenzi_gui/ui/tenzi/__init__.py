"""The Tenzi page: Watch, Play and Race."""
