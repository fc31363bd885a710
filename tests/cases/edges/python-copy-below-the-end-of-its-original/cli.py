def options(parser):
    parser.add_argument(
        '--quiet',
        action='store_true',
        default=False,
        help='Say nothing',
    )


def run(args):
    return go(args)
