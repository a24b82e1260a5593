from django.urls import re_path

from conteur.demo.forum import accounts, posting, reading

TOPIC = r"t(?P<topic_id>[0-9]{1,9})"

urlpatterns = [
    re_path(r"^$", reading.index),
    re_path(r"^f1-.*$", reading.listing),
    re_path(rf"^{TOPIC}(?:p(?P<offset>[0-9]{{1,9}}))?-.*$", reading.topic_page),
    re_path(rf"^{TOPIC}(?P<direction>[np])-.*$", reading.neighbour),
    re_path(r"^r(?P<post_id>[0-9]{1,9})$", reading.go_to_post),
    re_path(r"^viewtopic$", reading.view_topic),
    re_path(r"^latest$", reading.latest_post_id),
    re_path(r"^style\.css$", reading.stylesheet),
    re_path(r"^login$", accounts.login),
    re_path(r"^u(?P<member_id>[0-9]{1,9})$", accounts.profile),
    re_path(r"^post$", posting.post),
]
