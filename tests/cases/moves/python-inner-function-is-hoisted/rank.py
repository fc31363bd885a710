import math


def rank(runners):
    def pace(runner):
        hours = runner.seconds / 3600
        return math.floor(runner.km / hours)

    finished = [runner for runner in runners if runner.seconds]
    return sorted(finished, key=pace)


def winner(runners):
    return rank(runners)[-1]
