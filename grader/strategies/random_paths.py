"""The distribution of random search on one secret, in time linear in the range.

Let P(a, b) be the generating polynomial in z of the number of guesses, with a numbers below the secret and b above.
Let g(k) = z(z+1)...(z+k-1)/k!, that of the record lows among k shuffled numbers. With n = a + b:

    (n+1) P(a, b)   = a P(a-1, b) + b P(a, b-1) + z g(a) g(b)
    (a+z) P(a, b-1) = (n-1+2z) P(a-1, b-1) - (b+z) P(a-1, b) + z g(a) g(b)

The first conditions on which number is last in a shuffled order of guessing. The second is the usual recurrence on
the first guess, differenced in a and in b, with the first put in. Together they carry two rows from a-1 to a, where
either alone would fill the whole a × b table.
"""

from decimal import Context, Decimal, localcontext

# More guesses than this have a chance below 1e-20 on the largest range.
MOST_GUESSES_KEPT = 80
# The second equation subtracts nearly equal terms, which would leave a float too few digits.
_PRECISE = Context(prec=38)
_NOISE = Decimal("1e-20")

Polynomial = list[Decimal]


def chances_on_secret(below: int, above: int) -> dict[int, float]:
    steps, b = sorted((below, above))
    with localcontext(_PRECISE):
        narrower = [Decimal(1)] + [Decimal(0)] * min(below + above + 1, MOST_GUESSES_KEPT)
        for k in range(1, b + 1):
            narrower = _next_g(narrower, k)
        wider = _next_g(narrower, b + 1)  # P(0, b) is g(b+1), and P(0, b-1) is g(b)
        source = _times(narrower, 0, 1)
        for a in range(1, steps + 1):
            source = _next_g(source, a)
            terms = zip(_times(narrower, a + b - 1, 2), _times(wider, b, 1), source, strict=True)
            narrower = _divided([plus - minus + extra for plus, minus, extra in terms], a)
            wider = [(a * w + b * n + s) / (a + b + 1) for w, n, s in zip(wider, narrower, source, strict=True)]
    return {guesses: float(chance) for guesses, chance in enumerate(wider) if chance > _NOISE}


def _times(polynomial: Polynomial, constant: int, slope: int) -> Polynomial:
    """The product with (constant + slope·z), cut to the same length."""
    return [constant * here + slope * lower for here, lower in zip(polynomial, [Decimal(0), *polynomial], strict=False)]


def _next_g(polynomial: Polynomial, k: int) -> Polynomial:
    """The product with g(k) / g(k-1)."""
    return [term / k for term in _times(polynomial, k - 1, 1)]


def _divided(polynomial: Polynomial, constant: int) -> Polynomial:
    """The quotient by (constant + z)."""
    quotient, lower = [], Decimal(0)
    for term in polynomial:
        lower = (term - lower) / constant
        quotient.append(lower)
    return quotient
