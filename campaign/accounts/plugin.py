from campaign.accounts.models import OneUseLink, User, WrongGuess
from campaign.tables import keep_on_server

keep_on_server(User, OneUseLink, WrongGuess)
