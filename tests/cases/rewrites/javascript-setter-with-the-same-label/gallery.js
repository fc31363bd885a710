export function show(image, photo) {
  image.reset();
  set("src", photo.original.location);
  image.reveal();
}

export function hide(image) {
  image.fade();
  image.detach();
  image.forget();
}

export function clear(image) {
  image.stop();
  set("src", "");
}
