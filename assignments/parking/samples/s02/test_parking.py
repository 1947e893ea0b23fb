import unittest
from parking import *


class ParkingTests(unittest.TestCase):
    def test_clock(self):
        self.assertEqual(minutes("02:05"), 125)

    def test_bad_clock(self):
        self.assertRaises(ValueError, minutes, "24:00")
        self.assertRaises(ValueError, minutes, "23:60")

    def test_prices(self):
        for stay, price in {15: 0, 16: 2.5, 60: 2.5, 61: 5, 420: 15}.items():
            with self.subTest(stay=stay):
                self.assertAlmostEqual(fee(stay), price)

    def test_resident(self):
        self.assertEqual(fee(30, resident=True), 1.25)

    def test_negative(self):
        with self.assertRaises(ValueError):
            fee(-5)


unittest.main()
