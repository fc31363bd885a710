def rank(player):
    return player.score // 100


def badge(player):
    template = '{name} has reached {rank}'
    fields = player.fields()
    return template.format_map(fields)
