function check(data) {
  if (!data.name) {
    return fail("A name is required");
  }
  if (!data.email) {
    return fail("An address is required");
  }
  if (!data.terms) {
    return fail("Please accept the terms");
  }
  return send(data);
}
