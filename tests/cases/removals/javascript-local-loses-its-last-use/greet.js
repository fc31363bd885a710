export function greet(user, banner) {
  banner.clear();
  const name = user.first + " " + user.last;
  banner.show("Welcome back, " + name);
  banner.fadeAfter(3000);
}
