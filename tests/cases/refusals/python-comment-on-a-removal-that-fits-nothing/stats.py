rows = load()
print(len(rows))

total = sum(rows)
print(total / len(rows))
