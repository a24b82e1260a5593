"""All that a bug report may repeat of a forum's page. A word that is not here is left out.

Add only what forum software writes by itself, and never what could be someone's name.
"""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TAGS = _words(
    """
    a abbr address article aside audio b bdi blockquote body br button canvas caption center cite code col
    colgroup dd del details dialog div dl dt em embed fieldset figcaption figure font footer form h1 h2 h3
    h4 h5 h6 head header hr html i iframe img input ins label legend li link main mark marquee meta nav
    noscript object ol optgroup option p picture pre q s script section select small source span strike
    strong style sub summary sup svg table tbody td template textarea tfoot th thead time title tr u ul
    video
    """
)
# Named without their values.
ATTRIBUTES = _words(
    """
    accept-charset align alt aria-hidden aria-label charset checked color colspan content data-id data-
    sitekey datetime dir disabled enctype for hidden lang maxlength onclick onsubmit placeholder readonly
    required selected size style target title value
    """
)
# The parts of classes, ids and fields' names.
NAME_PARTS = _words(
    """
    a action actions active alert anchor announce answer approval area arrow attach attachment auth author
    autologin avatar back badge bar basic bb bbcode bg block board body bold bottom box breadcrumb
    breadcrumbs btn button buttons cancel canonical captcha cat cattitle cf challenge check checkbox clear
    clearfix clearfloat close closed code codebox col color coloured column comment confirm cont contact
    container content contents control controls cookie copyright corners count creation credential crumb
    csrf cur current data date default delete deleted description details dice disable disabled display
    draft dropdown edit edited editor email entry error errorbox even fa field fields file first foot
    footer form forum forumbg forumline forums funcaptcha g gen genmed gensmall get global group guest h
    has head header headerbar heading hidden hide hidecode home html i icon icons id image img index info
    infos inner input inputbox ipb ipbtable item jump jumpbox label last lastclick layout left like link
    linklist links list lock locked login logo logout lt ltr magic main mainmenu maintitle member menu
    message meta middle mod mode module msg name nav navbar navlinks new next no nofollow notice
    notification notify odd offline online open options p page pages pagination paging panel password
    phpbb poll popmenubutton post postbody postdetails poster postform posthead posting postingbox
    postlink postmain postprofile posts prev preview previous print profil profile pseudo pun qa query
    quick quickreply quote radio rank recaptcha recent redirect refresh register reply reset responsive
    review right row rtl rules s save sceditor search section select sep separator sid sidebar sig
    signature site small smilies sort spoiler sr start stat stats status sticky stylesheet sub subject
    submit t tab table tabs tbody tcl tcr text textarea thread tid time title token toolbar tools top
    topic topiclist topicreview topics topictitle turnstile type u ucp unapproved uncited unread url user
    username view viewforum viewtopic vote warning widget wrap wrapper
    closethread disablesmilies information key largetext modoptions my mycode pid posthash postoptions raw
    remember replyto smalltext stickthread tborder tcat tfoot thead trow
    """
)
PATH_PARTS = _words(
    """
    admin api app cdn-cgi challenge-platform download faq file forum forums index login logout mcp member
    memberlist page php phpbb post posting privmsg profile register report robots search topic ucp
    viewforum viewonline viewtopic forumdisplay json newreply posts showthread
    """
)
PARAMETERS = _words(
    "action author_id connexion e f fid hash hilit i key logout lt mode p page pid redirect "
    "sd sid sk st start t tid u view"
)
# The values of the `mode` and `view` parameters.
MODES = _words(
    """
    delete edit editpost login logout newtopic next post previous print quote register reply smilies
    unread viewprofile
    """
)
HEADERS = _words(
    """
    age cache-control cf-cache-status cf-mitigated location refresh retry-after set-cookie via
    x-amzn-waf-action
    """
)
CONTENT_TYPES = _words("application/json application/xhtml+xml text/html text/plain")
CHARSETS = _words("ascii cp1252 iso-8859-1 iso-8859-15 iso8859-15 utf-8 windows-1252")
