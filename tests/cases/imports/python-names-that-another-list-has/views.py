from shop.forms import (
    Address,
    Coupon,
    Payment,
    Review,
)
from shop.models import Basket


def checkout(request):
    return Basket.of(request).pay(Payment(request), Address(request))
