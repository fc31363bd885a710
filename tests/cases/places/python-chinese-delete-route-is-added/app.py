from flask import Flask, jsonify, request
from models import db, User, Order

app = Flask(__name__)
app.config["SECRET_KEY"] = "dev"
db.init_app(app)


# 用户列表
@app.route("/users")
def list_users():
    users = User.query.all()
    return jsonify([u.to_dict() for u in users])


@app.route("/users/<int:uid>")
def get_user(uid):
    user = User.query.get(uid)
    if not user:
        return jsonify(msg="用户不存在"), 404
    return jsonify(user.to_dict())


@app.route("/users", methods=["POST"])
def create_user():
    data = request.get_json()
    # 校验参数
    if not data.get("name"):
        return jsonify(msg="参数错误"), 400
    user = User(name=data["name"])
    db.session.add(user)
    db.session.commit()
    return jsonify(user.to_dict()), 201


@app.route("/users/<int:uid>", methods=["DELETE"])
def delete_user(uid):
    user = User.query.get(uid)
    if not user:
        return jsonify(msg="用户不存在"), 404
    db.session.delete(user)
    db.session.commit()
    return jsonify(msg="删除成功")


# 订单列表
@app.route("/orders")
def list_orders():
    orders = Order.query.all()
    return jsonify([o.to_dict() for o in orders])


@app.route("/orders/<int:oid>")
def get_order(oid):
    order = Order.query.get(oid)
    if not order:
        return jsonify(msg="订单不存在"), 404
    return jsonify(order.to_dict())


@app.route("/orders", methods=["POST"])
def create_order():
    data = request.get_json()
    # 校验参数
    if not data.get("amount"):
        return jsonify(msg="参数错误"), 400
    order = Order(amount=data["amount"])
    db.session.add(order)
    db.session.commit()
    return jsonify(order.to_dict()), 201


@app.route("/debug")
def debug_info():
    return jsonify(config=str(app.config))


if __name__ == "__main__":
    with app.app_context():
        db.create_all()
    app.run(debug=True)
