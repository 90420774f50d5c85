"""`holosheet demo`"""

from argparse import ArgumentParser, Namespace

from config.startup import django_running


def add_arguments(parser: ArgumentParser) -> None:
    """It takes none."""


def run(arguments: Namespace) -> int:
    with django_running():
        from characters.maintenance.demo import create_demo

        demo = create_demo()
    print("Campaigns:", ", ".join(campaign.name for campaign in demo.campaigns))
    for user in demo.users:
        print(f"Sign in as {user.username} with the password {demo.password}")
    return 0
