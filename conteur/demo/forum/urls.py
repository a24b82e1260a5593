from django.urls import re_path

from conteur.demo.forum import accounts, browsing, posting

TOPIC = r"t(?P<topic_id>[0-9]{1,9})"

urlpatterns = [
    re_path(r"^$", browsing.index),
    re_path(r"^f(?P<section>[1-9])-.*$", browsing.listing),
    re_path(rf"^{TOPIC}(?:p(?P<offset>[0-9]{{1,9}}))?-.*$", browsing.topic_page),
    re_path(rf"^{TOPIC}(?P<direction>[np])-.*$", browsing.neighbour),
    re_path(r"^r(?P<post_id>[0-9]{1,9})$", browsing.go_to_post),
    re_path(r"^viewtopic$", browsing.view_topic),
    re_path(r"^latest$", browsing.latest_post_id),
    re_path(r"^style\.css$", browsing.stylesheet),
    re_path(r"^login$", accounts.login),
    re_path(r"^u(?P<member_id>[0-9]{1,9})$", accounts.profile),
    re_path(r"^post$", posting.post),
]
