import logging
from datetime import date, timedelta

log = logging.getLogger(__name__)

LOAN_DAYS = 21
DAILY_FINE = 0.25


class Loan:
    def __init__(self, book, reader):
        self.book = book
        self.reader = reader
        self.due = date.today() + timedelta(days=LOAN_DAYS)

    def renew(self):
        """Extend the loan."""
        self.due += timedelta(days=LOAN_DAYS)
        log.info("renewed %s", self.book.title)

    def fine(self, today):
        late = (today - self.due).days
        return max(late, 0) * DAILY_FINE

    def close(self, shelf, today, notify=True):
        amount = self.fine(today)
        self.reader.charge(amount)
        shelf.put(self.book)
        return amount


def overdue(loans, today):
    found = [loan for loan in loans if loan.due < today]
    found.sort(key=lambda loan: loan.due)
    return found


def remind(loans, mailer):
    for loan in overdue(loans, date.today()):
        mailer.send(loan.reader.email, subject="Overdue book", template="overdue.txt")
