import logging
from telegram.ext import Application, CommandHandler
import db

TOKEN = "changeme"
ADMINS = {1, 2}
log = logging.getLogger(__name__)


async def start(update, context):
    user = update.effective_user
    db.add_user(user.id)
    await update.message.reply_text("Привет!")


async def help_cmd(update, context):
    text = (
        "/start - начать\n"
        "/balance - баланс\n"
        "/help - помощь"
    )
    await update.message.reply_text(text)


async def balance(update, context):
    user = update.effective_user
    amount = db.balance(user.id)
    await update.message.reply_text(f"Баланс: {amount}")


async def ban(update, context):
    user = update.effective_user
    # Проверка прав
    if user.id not in ADMINS:
        await update.message.reply_text("Нет доступа")
        return
    target = int(context.args[0])
    db.ban(target)
    await update.message.reply_text("Готово")


async def broadcast(update, context):
    user = update.effective_user
    # Проверка прав
    if user.id not in ADMINS:
        await update.message.reply_text("Нет доступа")
        return
    text = " ".join(context.args)
    for uid in db.users():
        await context.bot.send_message(uid, text)
    await update.message.reply_text("Готово")


async def stats(update, context):
    user = update.effective_user
    # Проверка прав
    if user.id not in ADMINS:
        await update.message.reply_text("Нет доступа")
        return
    count = len(db.users())
    await update.message.reply_text(f"Всего: {count}")


async def on_error(update, context):
    log.error("Ошибка: %s", context.error)


def main():
    app = Application.builder().token(TOKEN).build()
    app.add_handler(CommandHandler("start", start))
    app.add_handler(CommandHandler("help", help_cmd))
    app.add_handler(CommandHandler("balance", balance))
    app.add_handler(CommandHandler("ban", ban))
    app.add_handler(CommandHandler("broadcast", broadcast))
    app.add_handler(CommandHandler("stats", stats))
    app.add_error_handler(on_error)
    app.run_polling()


if __name__ == "__main__":
    main()
