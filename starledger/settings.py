import hashlib
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from starledger.server import data_folder, environment

env = environ.Env()

DATA_DIR = data_folder.prepare()
SECRET_KEY = data_folder.secret_key(DATA_DIR)

# A wheel carries templates and static files inside the package; a checkout has them at its top.
_package = Path(__file__).resolve().parent
ASSETS_DIR = _package if (_package / "templates").is_dir() else _package.parent

PUBLIC_URL = environment.public_origin(env.str("STARLEDGER_URL", default=""))
ON_HTTPS = PUBLIC_URL.startswith("https://")
ON_LAN: bool = env.bool("STARLEDGER_LAN", default=False)
DEBUG = env.bool("STARLEDGER_DEV", default=False)
if DEBUG and (ON_LAN or PUBLIC_URL):
    raise ImproperlyConfigured(
        "--dev shows tracebacks and settings to whoever connects, so it does not go with --lan or STARLEDGER_URL."
    )
WITH_TUNNEL: bool = env.bool("STARLEDGER_TUNNEL", default=False)
if WITH_TUNNEL and (DEBUG or PUBLIC_URL):
    raise ImproperlyConfigured("--tunnel does not go with --dev or STARLEDGER_URL.")
ACTIONS_PER_MINUTE = environment.limit("STARLEDGER_ACTIONS_PER_MINUTE", 600)
STREAMS_PER_SEAT = environment.limit("STARLEDGER_STREAMS_PER_SEAT", 30)

# On a house network the laptop's address and name change without notice.
ALLOWED_HOSTS = ["*"] if ON_LAN and not PUBLIC_URL else [".localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if ON_HTTPS:
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These two ask for HSTS on every subdomain, for good. That is for the domain's owner to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

LAYERS = [_package.parent / name for name in ("campaign", "rolls", "characters", "starledger")]
# Any folder with a `plugin.py` is a feature, and an app: adding one edits no list.
FEATURES = [
    ".".join(plugin.parent.relative_to(_package.parent).parts)
    for layer in LAYERS
    for plugin in sorted(layer.rglob("plugin.py"), key=lambda path: path.parent)
]
INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_filters",
    "django_htmx",
    *FEATURES,
    "characters",
    "starledger",
    "starledger.server",
]

MIDDLEWARE = [
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaign.middleware.SignInRequiredMiddleware",
    "axes.middleware.AxesMiddleware",
    "campaign.middleware.RefusalMiddleware",
]
if WITH_TUNNEL:
    # The tunnel's address changes while the server runs, so this middleware checks the host and secures the cookies.
    MIDDLEWARE.insert(0, "starledger.server.tunnel.TunnelMiddleware")
    ALLOWED_HOSTS = ["*"]
    # No header can set a name that does not start with HTTP_.
    TUNNEL_MARK = "starledger.tunnel"
    SECURE_PROXY_SSL_HEADER = (TUNNEL_MARK, "https")
    # Sent on https only. A day, as the name is borrowed.
    SECURE_HSTS_SECONDS = 24 * 60 * 60

ROOT_URLCONF = "starledger.urls"
FORM_RENDERER = "campaign.forms.Renderer"
_loaders = ["django.template.loaders.filesystem.Loader", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {
            # Only `runserver` empties the cache when a template changes, so --dev does without it.
            "loaders": _loaders if DEBUG else [("django.template.loaders.cached.Loader", _loaders)],
            "context_processors": [
                "django.template.context_processors.request",
                "campaign.shortcuts.page_context",
            ],
            "builtins": ["campaign.templatetags.starledger"],
        },
    }
]

SQLITE_FILE = DATA_DIR / "starledger.sqlite3"
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": SQLITE_FILE,
        # Each of the server's few threads keeps its connection (starledger/server/thread_pools.py).
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Without fullfsync, a Mac leaves a commit in the drive's cache. Other systems ignore it.
            "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
if _database_url := env.str("DATABASE_URL", default=""):
    # Only `move_to_postgres` opens the second.
    DATABASES = {"default": environment.postgres_database(_database_url), "sqlite": DATABASES["default"]}
else:
    data_folder.refuse_if_moved(DATA_DIR)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

WEBHOOK_ORIGINS = environment.webhook_origins()

# These run at the start, and then each minute and each hour.
FREQUENT_TASKS = ["starledger.discord.sender.resume"]
PERIODIC_TASKS = [
    "starledger.backups.sqlite.daily",
    "starledger.server.periodic_tasks.clear_expired_sessions",
    "starledger.transfer.cleanup.purge",
    "campaign.vault.batches.purge",
]

AUTH_USER_MODEL = "campaign.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"

# Locking by address alone would let one player's typos lock out the whole table.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
# Axes logs a failed attempt and stores its form, apart from `password` and these.
AXES_SENSITIVE_PARAMETERS = ["username", "current_password", "next"]
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"

# Cookies ignore ports, so each data folder names its own: the demo must not sign anyone out.
_cookie_suffix = hashlib.sha256(SECRET_KEY.encode()).hexdigest()[:8]
SESSION_COOKIE_NAME = f"starledger_{_cookie_suffix}"
CSRF_COOKIE_NAME = f"starledger_csrf_{_cookie_suffix}"
SESSION_ENGINE = "campaign.accounts.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = ON_HTTPS
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "campaign.views.stale_page"
# Browsers honour this header on https only, and complain about it on plain http.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if ON_HTTPS else None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'none'"],
        "script-src": ["'self'"],
        "style-src": ["'self'"],
        "img-src": ["'self'"],
        "connect-src": ["'self'"],
        "manifest-src": ["'self'"],
        "form-action": ["'self'"],
        "base-uri": ["'none'"],
        "frame-ancestors": ["'none'"],
    }
}

USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "starledger.server.static_files.Storage"},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "starledger.server.logs.Formatter",
            "format": "{asctime} {levelname} {message}",
            "style": "{",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}, "campaign": {"level": "INFO"}, "starledger": {"level": "INFO"}},
}
