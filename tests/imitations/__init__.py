"""The practice forum's board, served as other forum software serves its own, with the same faults."""

from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpResponse

from tests.practice import Practice


class Imitation(Practice):
    """A subclass has `answer(board, request)`, which gives a response or a page's HTML."""

    def serving(self, board):
        def application(environ, start_response):
            with board.lock:
                response = self.answer(board, WSGIRequest(environ))
            response = HttpResponse(response) if isinstance(response, str) else response
            cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
            start_response(f"{response.status_code} {response.reason_phrase}", [*response.items(), *cookies])
            return [response.content]

        return application
