"""HeroClix, in its 2007, 2013 and 2021 editions."""
