function tidy() {
  $('p.date').each(function () {
    const text = $(this).html();
    $(this).html(text.trim());
  });
  start();
}
