from __future__ import annotations

from decimal import Decimal
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    # Only for annotations.
    from shop.basket import Basket


def total(basket: Basket) -> Decimal:
    return basket.sum()
