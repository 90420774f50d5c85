"""The revisions that lead up to a rules revision."""

from uuid import UUID

from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from characters.models import RulesRevision

_LINEAGE = """
WITH RECURSIVE lineage (id, previous_id, age) AS (
  SELECT id, previous_id, 0 FROM characters_rulesrevision WHERE id = %s
  UNION ALL
  SELECT earlier.id, earlier.previous_id, age + 1
  FROM characters_rulesrevision earlier JOIN lineage ON earlier.id = lineage.previous_id
)
SELECT id FROM lineage ORDER BY age
"""


def lineage(revision_id: UUID) -> list[UUID]:
    """The ids of this revision and all before it, the newest first."""
    return [revision.pk for revision in RulesRevision.objects.raw(_LINEAGE, [revision_id.hex])]


def revisions_up_to(revision_id: UUID) -> QuerySet[RulesRevision]:
    """As `lineage`, as a query for the rows."""
    ids = RawSQL(_LINEAGE, [revision_id.hex])
    return RulesRevision.objects.filter(pk__in=ids).order_by("-number")
