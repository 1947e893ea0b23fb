"""Sample rosters, as the platforms export them."""

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (v2) (551203),Project 1 (551204),Current Score,Final Score
,,,,,,Manual Posting,,
    Points Possible,,,,,10.00,12.50,(read only),(read only)
"Sample, Ána",48213,0041,sa1,Section 1,8.50,,85.00,40.00
"Sample, Bo",48214,0042,sb2,Section 1,,3.00,,
"Sample, Cy",48215,0043,sc3,Section 2,,,,
"Sample, Di",48216,0044,sd4,Section 2,,EX,,
"Sample, Ed",48217,0045,se5,Section 2,,,,
"""

MOODLE = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 7731","Ána Sample",a@example.edu,Submitted,,20.00,Yes,"Monday, 6 October 2025, 9:14 PM",-,"- see me"
"Participant 7732","Bo Sample",b@example.edu,Submitted,,20.00,Yes,"Monday, 6 October 2025, 9:15 PM",-,
"Participant 7733","Cy Sample",c@example.edu,"No submission",,20.00,Yes,-,-,
"Participant 7734","Di Sample",d@example.edu,Submitted,5.00,20.00,No,-,-,
"""

PLAIN = """\
id,name
007,"Sample, Ána"
sb2,Bo Sample
009,Cy Sample
"""

BLACKBOARD = """\
"Last Name","First Name","Username","Student ID","Last Access","Availability",\
"Total [Total Pts: up to 30 Score] |481500","Quiz [Total Pts: 10 Score] |481515",\
"Project 1 [Total Pts: 20 Score] |481516"
"Sample","Ána","sa1","0041","2025-10-06 21:14:09","Yes","","","Needs Grading"
"Sample","Bo","sb2","0042","2025-10-06 21:14:09","Yes","","","Needs Grading"
"Sample","Cy","sc3","0043","","Yes","","","Exempt"
"""

BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Quiz Points Grade <Numeric MaxPoints:10>,\
Project 1 Points Grade <Numeric MaxPoints:20 Weight:16.67 Category:Labs CategoryWeight:10>,End-of-Line Indicator
#0041,#sa1,Sample,Ána,,,#
#0042,#sb2,Sample,Bo,,,#
#0043,#sc3,Sample,Cy,,,#
"""

SAKAI = """\
"Project 1","SCORE_GRADE_TYPE"
""
"Display ID","ID","Last Name","First Name","grade","Submission date","Late submission"
"sa1","sa1","Sample","Ána","","2025-10-06T21:14:09Z","On time"
"sb2","sb2","Sample","Bo","","2025-10-08T21:14:09Z","Late"
"sc3","sc3","Sample","Cy","","",""
"""
