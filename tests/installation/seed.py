"""Makes a small campaign in the installation that the environment names, and describes it."""

import io
import json

from PIL import Image

from config.startup import start_django


def main():
    start_django()
    from characters.operations import portraits, tokens
    from tests.world import World, client_for

    world = World()
    picture = io.BytesIO()
    party = [world.active(name=name) for name in ("Tessa Vane", "Zoë Дарк")]
    Image.new("RGB", (8, 8), "orange").save(picture, "PNG")
    portraits.set_portrait(world.access_to(party[0]), picture.getvalue())
    described = {
        "gm": tokens.issue(world.gm, "Tests"),
        "player": tokens.issue(world.player, "Tests"),
        "cookie": f"sessionid={client_for(world.player).session.session_key}",
        "campaign": str(world.campaign.pk),
        "characters": [str(character.pk) for character in party],
    }
    print(json.dumps(described))


if __name__ == "__main__":
    main()
