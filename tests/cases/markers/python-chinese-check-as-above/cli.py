import argparse
import json
import sys
from pathlib import Path

DB = Path("tareas.json")


def load():
    if not DB.exists():
        return []
    return json.loads(DB.read_text())


def store(tasks):
    DB.write_text(json.dumps(tasks))


def cmd_add(args):
    tasks = load()
    tasks.append({"title": args.title, "done": False})
    store(tasks)
    print("Tarea añadida")


def cmd_done(args):
    tasks = load()
    if args.id >= len(tasks):
        print("No existe")
        sys.exit(1)
    tasks[args.id]["done"] = True
    store(tasks)
    print("Hecho")


def cmd_remove(args):
    tasks = load()
    if args.id >= len(tasks):
        print("No existe")
        sys.exit(1)
    del tasks[args.id]
    store(tasks)
    print("Hecho")


def cmd_list(args):
    tasks = load()
    for i, t in enumerate(tasks):
        mark = "x" if t["done"] else " "
        print(i, mark, t["title"])


def main():
    parser = argparse.ArgumentParser()
    sub = parser.add_subparsers(required=True)

    p = sub.add_parser("add")
    p.add_argument("title")
    p.set_defaults(func=cmd_add)

    p = sub.add_parser("done")
    p.add_argument("id", type=int)
    p.set_defaults(func=cmd_done)

    p = sub.add_parser("remove")
    p.add_argument("id", type=int)
    p.set_defaults(func=cmd_remove)

    p = sub.add_parser("list")
    p.set_defaults(func=cmd_list)

    args = parser.parse_args()
    print("DEBUG", args)
    args.func(args)


if __name__ == "__main__":
    # punto de entrada
    main()
