"""Names are compared as Python folds them, and an e-mail address has to be confirmed."""

from itertools import count

from django.db import migrations, models
from django.db.migrations.state import StateApps

from characters.models.names import folded


def fold_names(apps: StateApps, schema_editor: object) -> None:
    """Of accounts with one name, the oldest keeps it. The others get a number after theirs."""
    users = apps.get_model("characters", "User").objects
    names = list(users.order_by("is_guest", "pk").values_list("pk", "username"))
    taken = {folded(name) for _, name in names}
    kept = set()
    for pk, name in names:
        if folded(name) not in kept:
            kept.add(folded(name))
            users.filter(pk=pk).update(folded_name=folded(name))
            continue
        numbered = (f"{name[:36]}-{number}" for number in count(2))
        new_name = next(option for option in numbered if folded(option) not in taken)
        taken.add(folded(new_name))
        users.filter(pk=pk).update(
            username=new_name, folded_name=folded(new_name), former_name=name, new_name_unread=True
        )


def trust_stored_addresses(apps: StateApps, schema_editor: object) -> None:
    """Whoever gets notices today goes on getting them."""
    apps.get_model("characters", "User").objects.exclude(email="").update(email_confirmed=True)


class Migration(migrations.Migration):
    dependencies = [("characters", "0003_campaign_record")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.RemoveConstraint("user", "one_user_per_name")],
            database_operations=[
                # Restoring an older backup drops it first, to let clashing names in.
                migrations.RunSQL(
                    "DROP INDEX IF EXISTS one_user_per_name",
                    "CREATE UNIQUE INDEX one_user_per_name ON characters_user (LOWER(username))",
                )
            ],
        ),
        migrations.AddField("user", "folded_name", models.TextField(default="", editable=False)),
        migrations.AddField("user", "former_name", models.CharField(default="", max_length=150)),
        migrations.AddField("user", "new_name_unread", models.BooleanField(default=False)),
        migrations.AddField("user", "email_confirmed", models.BooleanField(default=False)),
        migrations.AddField("user", "email_link_sent_at", models.DateTimeField(null=True)),
        migrations.RunPython(fold_names, migrations.RunPython.noop),
        migrations.RunPython(trust_stored_addresses, migrations.RunPython.noop),
        migrations.AddConstraint(
            "user", models.UniqueConstraint(fields=["folded_name"], name="one_user_per_folded_name")
        ),
        migrations.AddIndex(
            "user",
            models.Index(
                fields=["former_name"], condition=models.Q(former_name__gt=""), name="renamed_users"
            ),
        ),
    ]
