import logging
from pathlib import Path

import pandas as pd

log = logging.getLogger(__name__)
DATA = Path("data")


def load_orders():
    df = pd.read_csv(DATA / "orders.csv")
    df.columns = df.columns.str.lower()
    log.info("loaded %d rows", len(df))
    return df


def load_customers():
    df = pd.read_csv(DATA / "customers.csv")
    df.columns = df.columns.str.lower()
    log.info("loaded %d rows", len(df))
    return df


def clean_orders(df):
    df = df.copy()
    df = df.drop_duplicates()
    df["date"] = pd.to_datetime(df["date"])
    df[df["qty"] < 0]["qty"] = 0
    df["total"] = df["qty"] * df["price"]
    print(df.head())
    return df


def clean_customers(df):
    df = df.copy()
    df = df.drop_duplicates()
    df["email"] = df["email"].str.strip()
    df["region"] = df["region"].fillna("unknown")
    print(df.head())
    return df


def by_region(df):
    return (
        df.groupby("region")
        .agg(
            revenue=("total", "sum"),
            orders=("order_id", "nunique"),
        )
        .reset_index()
    )


def by_month(df):
    return (
        df.groupby(df["date"].dt.to_period("M"))
        .agg(
            revenue=("total", "sum"),
            orders=("order_id", "nunique"),
        )
        .reset_index()
    )


def save(df, name):
    out = Path("reports")
    out.mkdir(exist_ok=True)
    df.to_csv(out / f"{name}.csv", index=False)


def main():
    orders = clean_orders(load_orders())
    customers = clean_customers(load_customers())
    merged = orders.merge(customers, on="customer_id")
    save(by_region(merged), "region")
    save(by_month(merged), "month")


if __name__ == "__main__":
    main()
