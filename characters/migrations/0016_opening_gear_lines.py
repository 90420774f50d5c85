"""Open each character's record of gear with what it already carries."""

from django.db import migrations

OPEN = """
INSERT INTO characters_gearline (character_id, name, change)
SELECT character_id, name, quantity FROM characters_gear ORDER BY id
"""


class Migration(migrations.Migration):
    dependencies = [("characters", "0015_gear")]

    operations = [migrations.RunSQL(OPEN, "DELETE FROM characters_gearline")]
