@login_required
def show(request):
    log(request, login_required)
    return page(request)
